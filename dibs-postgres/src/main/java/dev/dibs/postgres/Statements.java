package dev.dibs.postgres;

import dev.dibs.internal.catalogue.Catalogue;
import dev.dibs.store.Commit;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Portion;
import dev.dibs.store.Range;
import dev.dibs.store.Session;
import dev.dibs.store.StoreException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The calls of the schema's functions, on whichever connection. */
final class Statements {
  static final String BEGIN_STEP = "SAVEPOINT dibs";
  static final String END_STEP = "RELEASE SAVEPOINT dibs";
  private static final String SAVEPOINT = BEGIN_STEP + "; ";
  private static final String RELEASE = "; " + END_STEP;
  static final String UNDO_STEP = "ROLLBACK TO SAVEPOINT dibs" + RELEASE;

  /** The transaction control that travels with a call, to save its round trips. */
  enum Wrapping {
    NONE("", ""),
    THEN_COMMIT("", "; COMMIT"),
    BEGIN_STEP(SAVEPOINT, ""),
    END_STEP("", RELEASE),
    WHOLE_STEP(SAVEPOINT, RELEASE);

    private final String before;
    private final String after;

    Wrapping(String before, String after) {
      this.before = before;
      this.after = after;
    }
  }

  private record CommitCall(Wrapping wrapping, boolean sharing, int arguments) {
    String sql() {
      String batch = "@.commit_batch(" + Schema.FORMAT + ", ?".repeat(arguments) + ")";
      return "SELECT " + (sharing ? "CASE WHEN @.take_shares(?, ?) THEN " + batch + " END" : batch);
    }
  }

  private final Schema schema;
  private final DatabaseClock clock;
  private final boolean checkDeadlines;
  private final EntryQuery load;
  private final EntryQuery loadWithParts;
  private final EntryQuery scanKeys;
  private final EntryQuery scanTag;
  private final EntryQuery pickTag;
  private final EntryQuery scanDue;
  private final Map<Wrapping, EntryQuery> lock = new EnumMap<>(Wrapping.class);
  private final Map<CommitCall, String> commits = new ConcurrentHashMap<>();

  Statements(Schema schema, DatabaseClock clock, boolean checkDeadlines) {
    this.schema = schema;
    this.clock = clock;
    this.checkDeadlines = checkDeadlines;
    String readKeys = "SELECT * FROM @.read_keys(?, ?)";
    this.load = entries(Wrapping.NONE, readKeys);
    this.loadWithParts =
        entries(Wrapping.NONE, readKeys + " UNION ALL SELECT * FROM @.scan_parts(?)");
    this.scanKeys = entries(Wrapping.NONE, "SELECT * FROM @.scan_keys(?, ?, ?, ?, ?)");
    this.scanTag = entries(Wrapping.NONE, "SELECT * FROM @.scan_tag(?, ?, ?)");
    this.pickTag = entries(Wrapping.NONE, "SELECT * FROM @.pick_tag(?, ?, ?)");
    this.scanDue = entries(Wrapping.NONE, "SELECT * FROM @.scan_due(?, ?, ?, ?, ?)");
    for (Wrapping wrapping : Wrapping.values()) {
      lock.put(
          wrapping,
          entries(wrapping, "SELECT * FROM @.lock_keys(?, ?, ?, ?, nullif(?, ''), ?, ?)"));
    }
  }

  private EntryQuery entries(Wrapping wrapping, String query) {
    return new EntryQuery(clock, query, call -> wrap(wrapping, call));
  }

  private String commitCall(Wrapping wrapping, boolean sharing, int arguments) {
    return commits.computeIfAbsent(
        new CommitCall(wrapping, sharing, arguments), call -> wrap(call.wrapping, call.sql()));
  }

  private String wrap(Wrapping wrapping, String call) {
    return schema.sql(wrapping.before + call + wrapping.after);
  }

  Portion load(Connection connection, List<Key> keys, long bytes) throws SQLException {
    Map<Key, Integer> places = new HashMap<>(2 * keys.size());
    keys.forEach(key -> places.put(key, places.size()));
    return EntryQuery.read(
        keys.size(),
        bytes,
        (count, allowed) -> {
          List<Key> some = keys.subList(0, count);
          return load.rows(connection, count, allowed, skus(some), otherKeys(some)).stream()
              .map(row -> row.at(Objects.requireNonNull(places.get(row.key()))))
              .toList();
        });
  }

  /** Both functions are stable, so they share the statement's snapshot. */
  Optional<Map<Key, Entry>> loadWithParts(
      Connection connection, List<Key> keys, List<Key> parents, long bytes) throws SQLException {
    int places = Math.max(keys.size(), parents.size());
    return EntryQuery.decode(
            loadWithParts.rows(
                connection, places, bytes, skus(keys), otherKeys(keys), texts(parents)),
            bytes)
        .whole();
  }

  Portion scan(Connection connection, Range range, int limit, long bytes) throws SQLException {
    return EntryQuery.read(
        limit, bytes, (count, allowed) -> rows(connection, range, count, allowed));
  }

  private List<EntryQuery.Row> rows(Connection connection, Range range, int limit, long bytes)
      throws SQLException {
    String kind = String.valueOf(range.kind().code());
    String after = range.after() == null ? "" : range.after().text();
    if (range instanceof Range.Due due) {
      long afterDue = due.after() == null ? Long.MIN_VALUE : due.afterDue();
      return scanDue.rows(connection, limit, bytes, kind, afterDue, after, due.until(), limit);
    } else if (range instanceof Range.Tagged tagged) {
      return (tagged.skipLocked() ? pickTag : scanTag)
          .rows(connection, limit, bytes, kind + tagged.tag(), after, limit);
    }
    return scanKeys(connection, (Range.Prefixed) range, limit, bytes);
  }

  private List<EntryQuery.Row> scanKeys(
      Connection connection, Range.Prefixed range, int limit, long bytes) throws SQLException {
    Key first = Key.of(range.kind(), range.prefix());
    Key after = range.after();
    String low = first.text();
    String high = above(low);
    if (after != null && after.compareTo(first) >= 0) {
      boolean inside = after.path().startsWith(range.prefix());
      if (!range.descending()) {
        low = after.text();
      } else if (inside) {
        high = after.text();
      }
    } else if (after != null && range.descending()) {
      return List.of();
    }
    return scanKeys.rows(
        connection,
        limit,
        bytes,
        low,
        high,
        after == null ? "" : after.text(),
        range.descending(),
        limit);
  }

  @Nullable Key keyAt(Connection connection, Range.Tagged range, int distance) throws SQLException {
    return Sql.one(
            connection,
            schema.sql("SELECT @.skip_tag(?, ?, ?)"),
            row -> Optional.ofNullable(row.getString(1)).map(Catalogue.KINDS::key),
            range.kind().code() + range.tag(),
            range.after() == null ? "" : range.after().text(),
            distance)
        .orElse(null);
  }

  /** Returns the least text above all that start with a prefix. */
  private static String above(String prefix) {
    int last = prefix.codePointBefore(prefix.length());
    String rest = prefix.substring(0, prefix.length() - Character.charCount(last));
    if (last == Character.MAX_CODE_POINT) {
      return above(rest);
    }
    return rest
        + Character.toString(
            last + 1 == Character.MIN_SURROGATE ? Character.MAX_SURROGATE + 1 : last + 1);
  }

  Portion lock(
      Connection connection,
      Wrapping wrapping,
      Strategy strategy,
      Session.Locks locks,
      long bytes,
      boolean joined)
      throws SQLException {
    return EntryQuery.decode(
        Objects.requireNonNull(lock.get(wrapping))
            .rows(
                connection,
                locks.keys().size(),
                bytes,
                strategy == Strategy.ADVISORY_LOCK,
                skus(locks.keys()),
                otherKeys(locks.keys()),
                texts(locks.sole()),
                locks.awaited() == null ? "" : locks.awaited().text(),
                (int) Math.max(1, locks.patience().toMillis()),
                joined),
        bytes);
  }

  /** Commits; {@code callerPatienceMillis} is above 0 only inside a caller's transaction. */
  void commit(Connection connection, Wrapping wrapping, CommitRows rows, int callerPatienceMillis)
      throws SQLException {
    List<Object> arguments = rows.arguments(checkDeadlines, callerPatienceMillis);
    String call = commitCall(wrapping, false, arguments.size());
    long sent = System.nanoTime();
    long micros = Sql.one(connection, call, row -> row.getLong(1), arguments.toArray());
    clock.observe(micros, sent);
  }

  /** Commits inside a caller's transaction, unless that can take no share in these keys. */
  boolean commitSharing(
      Connection connection,
      Wrapping wrapping,
      CommitRows rows,
      List<Key> shared,
      int patienceMillis)
      throws SQLException {
    List<Object> arguments = rows.arguments(checkDeadlines, patienceMillis);
    String call = commitCall(wrapping, true, arguments.size());
    arguments.addAll(0, List.of(texts(shared), patienceMillis));
    return Sql.one(connection, call, row -> row.getLong(1) != 0, arguments.toArray());
  }

  boolean settle(Connection connection, Commit doubted) throws SQLException {
    return Sql.one(
        connection,
        schema.sql("SELECT @.settle(?, ?)"),
        row -> row.getBoolean(1),
        doubted.id(),
        doubted.at());
  }

  /**
   * Translates an error on one of the store's connections, naming the busy keys if it was a wait.
   */
  StoreException explain(
      Connections.Loan loan, SQLException e, List<Key> keys, boolean committing) {
    if (!Faults.isBusy(e)) {
      return loan.failed(e, committing);
    }
    loan.rollBack();
    return loan.use(connection -> busy(connection, Wrapping.NONE, keys));
  }

  /**
   * Returns the keys that a lock may have waited for. A wait for shares names none, or a hot row
   * that is locked only for the moment would be taken for the cause.
   */
  static List<Key> suspects(Session.Locks locks) {
    return !locks.sole().isEmpty()
        ? List.of()
        : Stream.concat(locks.keys().stream(), Stream.ofNullable(locks.awaited())).toList();
  }

  /** Names those of the keys that other transactions sit on. It locks the others. */
  StoreException busy(Connection connection, Wrapping wrapping, List<Key> keys)
      throws SQLException {
    List<Key> busy =
        Sql.rows(
            connection,
            wrap(wrapping, "SELECT * FROM @.busy_keys(?, ?)"),
            row -> Catalogue.KINDS.key(row.getString(1)),
            skus(keys),
            otherKeys(keys));
    return StoreException.busy(Set.copyOf(busy));
  }

  void lockName(Connection connection, String name, int patienceMillis) throws SQLException {
    Sql.run(
        connection, wrap(Wrapping.WHOLE_STEP, "SELECT @.lock_name(?, ?)"), name, patienceMillis);
  }

  private static boolean isItem(Key key) {
    return Place.of(key) == Place.ITEMS;
  }

  private static String[] skus(Collection<Key> keys) {
    return keys.stream().filter(Statements::isItem).map(Key::path).toArray(String[]::new);
  }

  private static String[] texts(List<Key> keys) {
    return keys.stream().map(Key::text).toArray(String[]::new);
  }

  private static String[] otherKeys(Collection<Key> keys) {
    return keys.stream().filter(key -> !isItem(key)).map(Key::text).toArray(String[]::new);
  }
}
