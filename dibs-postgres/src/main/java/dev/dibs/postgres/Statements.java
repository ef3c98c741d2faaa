package dev.dibs.postgres;

import dev.dibs.store.Commit;
import dev.dibs.store.Entity;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Kind;
import dev.dibs.store.Range;
import dev.dibs.store.Session;
import dev.dibs.store.StoreException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The calls of the schema's functions, on whichever connection. */
final class Statements {
  private static final String SAVEPOINT = "SAVEPOINT dibs; ";
  private static final String RELEASE = "; RELEASE SAVEPOINT dibs";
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

  private final Schema schema;
  private final DatabaseClock clock;
  private final boolean checkDeadlines;
  private final String load;
  private final String loadWithAll;
  private final String scanKeys;
  private final String scanTag;
  private final String scanDue;
  private final Map<Wrapping, String> lock;
  private final Map<Wrapping, String> commit;

  Statements(Schema schema, DatabaseClock clock, boolean checkDeadlines) {
    this.schema = schema;
    this.clock = clock;
    this.checkDeadlines = checkDeadlines;
    this.load = schema.sql("SELECT * FROM @.read_keys(?, ?)");
    this.loadWithAll =
        load + schema.sql(" UNION ALL SELECT * FROM @.scan_keys(?, ?, '', false, 2147483647)");
    this.scanKeys = schema.sql("SELECT * FROM @.scan_keys(?, ?, ?, ?, ?)");
    this.scanTag = schema.sql("SELECT * FROM @.scan_tag(?, ?, ?)");
    this.scanDue = schema.sql("SELECT * FROM @.scan_due(?, ?, ?, ?, ?)");
    this.lock = wrapped("SELECT * FROM @.lock_keys(?, ?, ?, nullif(?, ''), ?, ?)");
    this.commit =
        wrapped(
            "SELECT @.commit_batch("
                + Schema.FORMAT
                + ", "
                + "?, ".repeat(CommitRows.ARGUMENTS - 1)
                + "?)");
  }

  private Map<Wrapping, String> wrapped(String call) {
    Map<Wrapping, String> forms = new EnumMap<>(Wrapping.class);
    for (Wrapping wrapping : Wrapping.values()) {
      forms.put(wrapping, wrap(wrapping, call));
    }
    return forms;
  }

  private String wrap(Wrapping wrapping, String call) {
    return schema.sql(wrapping.before + call + wrapping.after);
  }

  Map<Key, Entry> load(Connection connection, Collection<Key> keys) throws SQLException {
    return byKey(query(connection, load, skus(keys), otherKeys(keys)));
  }

  /** Both functions are stable, so they share the statement's snapshot. */
  Map<Key, Entry> loadWithAll(Connection connection, Collection<Key> keys, Kind kind)
      throws SQLException {
    String low = String.valueOf(kind.code());
    return byKey(query(connection, loadWithAll, skus(keys), otherKeys(keys), low, above(low)));
  }

  List<Entry> scan(Connection connection, Range range, int limit) throws SQLException {
    String kind = String.valueOf(range.kind().code());
    String after = range.after() == null ? "" : range.after().text();
    List<Entry> rows;
    if (range instanceof Range.Due due) {
      long afterDue = due.after() == null ? Long.MIN_VALUE : due.afterDue();
      rows = query(connection, scanDue, kind, afterDue, after, due.until(), limit);
    } else if (range instanceof Range.Tagged tagged) {
      rows = query(connection, scanTag, kind + tagged.tag(), after, limit);
    } else {
      rows = scanKeys(connection, (Range.Prefixed) range, limit);
    }
    return rows;
  }

  private List<Entry> scanKeys(Connection connection, Range.Prefixed range, int limit)
      throws SQLException {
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
    return query(
        connection,
        scanKeys,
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
            row -> Optional.ofNullable(row.getString(1)).map(Key::parse),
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

  Map<Key, Entry> lock(
      Connection connection, Wrapping wrapping, Strategy strategy, Session.Locks locks)
      throws SQLException {
    return byKey(
        query(
            connection,
            Objects.requireNonNull(lock.get(wrapping)),
            strategy == Strategy.ADVISORY_LOCK,
            skus(locks.keys()),
            otherKeys(locks.keys()),
            locks.awaited() == null ? "" : locks.awaited().text(),
            (int) Math.max(1, locks.patience().toMillis()),
            wrapping != Wrapping.NONE));
  }

  /** Commits; {@code callerPatienceMillis} is above 0 only inside a caller's transaction. */
  void commit(Connection connection, Wrapping wrapping, CommitRows rows, int callerPatienceMillis)
      throws SQLException {
    long sent = System.nanoTime();
    long micros =
        Sql.one(
            connection,
            Objects.requireNonNull(commit.get(wrapping)),
            row -> row.getLong(1),
            rows.arguments(checkDeadlines, callerPatienceMillis));
    clock.observe(micros, sent);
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

  /** Names those of the keys that other transactions sit on. It locks the others. */
  StoreException busy(Connection connection, Wrapping wrapping, List<Key> keys)
      throws SQLException {
    List<Key> busy =
        Sql.rows(
            connection,
            wrap(wrapping, "SELECT * FROM @.busy_keys(?, ?)"),
            row -> Key.parse(row.getString(1)),
            skus(keys),
            otherKeys(keys));
    return StoreException.busy(Set.copyOf(busy));
  }

  void lockName(Connection connection, String name, int patienceMillis) throws SQLException {
    Sql.run(
        connection, wrap(Wrapping.WHOLE_STEP, "SELECT @.lock_name(?, ?)"), name, patienceMillis);
  }

  private List<Entry> query(Connection connection, String sql, Object... parameters)
      throws SQLException {
    long sent = System.nanoTime();
    List<Entry> entries = new ArrayList<>();
    Sql.rows(
        connection,
        sql,
        row -> {
          String text = row.getString(1);
          if (text == null) {
            clock.observe(row.getLong(2), sent);
            return false;
          }
          Key key = Key.parse(text);
          Entity value = key.kind().decode(row.getString(3).getBytes(StandardCharsets.UTF_8));
          return entries.add(new Entry(key, row.getLong(2), value));
        },
        parameters);
    return entries;
  }

  private static Map<Key, Entry> byKey(List<Entry> rows) {
    Map<Key, Entry> entries = new HashMap<>();
    rows.forEach(entry -> entries.put(entry.key(), entry));
    return entries;
  }

  private static boolean isItem(Key key) {
    return key.kind() == Kind.ITEM;
  }

  private static String[] skus(Collection<Key> keys) {
    return keys.stream().filter(Statements::isItem).map(Key::path).toArray(String[]::new);
  }

  private static String[] otherKeys(Collection<Key> keys) {
    return keys.stream().filter(key -> !isItem(key)).map(Key::text).toArray(String[]::new);
  }
}
