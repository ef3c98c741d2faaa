package dev.dibs.dynamodb;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dibs.internal.records.RecordState;
import dev.dibs.store.Commit;
import dev.dibs.store.Entity;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Kind;
import dev.dibs.store.StoreException;
import dev.dibs.store.StoreException.Problem;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Entries as rows, and the reads of them by key. */
final class EntryRows {
  /** JSON of up to this length takes a few megabytes at most while it is parsed. */
  private static final int SHORT_JSON_BYTES = 32 << 10;

  private final Table table;
  private final Layout layout;

  // The engine bounds the heap that one batch takes, but runs far more at once here than elsewhere.
  private final Ration bulkyRows = new Ration(2 * Kind.BULKY_AT_ONCE);
  private final Ration longParses = new Ration(2);

  EntryRows(Table table, Layout layout) {
    this.table = table;
    this.layout = layout;
  }

  /** Fills {@code row} with an entry, and returns the writes of any further pieces. */
  List<Write> encode(Key key, Entity value, long stamp, Row row) {
    int shard = layout.shard(key);
    String tag = value.tag(key);
    if (tag != null) {
      row.with(Layout.TAG, Layout.tag(key.kind(), shard, tag));
    }
    if (value.due() != Entity.NEVER) {
      row.with(Layout.DUE_SHARD, Layout.partition(key.kind(), shard));
      row.with(Layout.DUE, Layout.due(value.due(), key.path()));
    }
    row.with(Layout.STAMP, stamp);
    if (value instanceof RecordState record) {
      if (RecordRows.isNative(record)) {
        RecordRows.write(record, row);
        return List.of();
      }
      RecordRows.barOutsiders(row);
    }
    byte[] json = value.encode();
    if (json.length > Pieces.BYTES) {
      return new Pieces(stamp, key.text()).spread(json, row);
    }
    row.with(Layout.VALUE, new String(json, UTF_8));
    return List.of();
  }

  /** Returns the deletions of the further pieces of the value that a change replaces. */
  static List<Write> replacedPieces(Commit.Change change) {
    Entity before = change.before();
    if (before == null
        || change.op() == Commit.Op.CHECK
        || before.weight() <= Pieces.BYTES
        || (before instanceof RecordState record && RecordRows.isNative(record))) {
      return List.of();
    }
    return new Pieces(storedStamp(change), change.key().text())
        .deletions(Pieces.further(before.encode().length));
  }

  /** Returns the commit that wrote what a change expects to find, or 0. */
  static long storedStamp(Commit.Change change) {
    return change.before() instanceof RecordState record
        ? RecordRows.storedStamp(change.expected(), record)
        : change.expected();
  }

  /** Holds while the row of a key that exists is as the change expects. */
  static Guard unchanged(Commit.Change change) {
    Guard stamp = Guard.number(Layout.STAMP, storedStamp(change));
    return change.before() instanceof RecordState record
        ? stamp.and(RecordRows.versionGuard(record))
        : stamp;
  }

  /** Tells whether a row only marks a recent deletion. See {@link Numbering} for why. */
  static boolean isTombstone(Row row) {
    return row.has(Layout.STAMP) && !row.has(Layout.VALUE) && !row.has(Layout.VERSION);
  }

  static Guard tombstoneOf(long commit) {
    return Guard.number(Layout.STAMP, commit).and(Guard.lacks(Layout.VERSION));
  }

  static Key keyOf(Row row) {
    return new Key(Kind.of(row.text(Layout.PARTITION).charAt(0)), row.text(Layout.SORT));
  }

  @Nullable Entry decode(Row row) {
    if (isTombstone(row)) {
      return null;
    }
    Key key = keyOf(row);
    if (!row.has(Layout.VALUE)) {
      return new Entry(key, RecordRows.stamp(row), RecordRows.read(row));
    }
    long stamp = row.number(Layout.STAMP);
    String text = row.text(Layout.VALUE);
    byte[] json =
        text != null ? text.getBytes(UTF_8) : new Pieces(stamp, key.text()).gather(row, table);
    int share = json.length > SHORT_JSON_BYTES ? 1 : 0;
    return new Entry(key, stamp, longParses.during(share, () -> key.kind().decode(json)));
  }

  Map<Key, Entry> load(Collection<Key> keys) {
    if (keys.size() > Table.MOST_ACTIONS) {
      throw new StoreException(Problem.REJECTED, "DynamoDB reads at most 100 keys at one moment");
    }
    return read(keys, keys.size() > 1 ? table::getTogether : table::getEach);
  }

  Map<Key, Entry> loadEach(Collection<Key> keys) {
    return read(keys, table::getEach);
  }

  private Map<Key, Entry> read(Collection<Key> keys, UnaryOperator<List<Row>> request) {
    List<Row> wanted = keys.stream().distinct().map(layout::key).toList();
    long bulky = keys.stream().filter(key -> key.kind().bulky()).count();
    return Table.despiteRivals(
        () -> bulkyRows.during(bulky, () -> decodeAll(request.apply(wanted))));
  }

  private Map<Key, Entry> decodeAll(List<Row> rows) {
    return rows.stream()
        .map(this::decode)
        .filter(Objects::nonNull)
        .collect(Collectors.toMap(Entry::key, entry -> entry));
  }
}
