package dev.dibs.embedded;

import dev.dibs.internal.catalogue.Catalogue;
import dev.dibs.store.Commit;
import dev.dibs.store.Decoder;
import dev.dibs.store.Encoder;
import dev.dibs.store.Entity;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Kind;
import dev.dibs.store.Portion;
import dev.dibs.store.Range;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rocksdb.ColumnFamilyHandle;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteBatch;

/**
 * Entries and their indexes as keys and values.
 *
 * <pre>
 * entry    kind path              stamp JSON
 * by due   'd' kind due path      (nothing)
 * by tag   't' kind tag 0 path    (nothing)
 * </pre>
 */
final class EntryTables {
  private static final byte[] NOTHING = {};

  /** Above any byte of UTF-8. */
  private static final byte[] HIGHEST = {(byte) 0xff};

  private static final byte[] LOWEST = {0};

  /** A get brings all its values to the heap, before any of them can be weighed. */
  private static final int KEYS_A_GET = 16;

  private EntryTables() {}

  static Portion load(Database.View view, List<Key> keys, long bytes) throws RocksDBException {
    Portion.Builder found = new Portion.Builder(bytes);
    for (int from = 0; from < keys.size() && found.wantsMore(); from += KEYS_A_GET) {
      List<Key> some = keys.subList(from, Math.min(keys.size(), from + KEYS_A_GET));
      List<ColumnFamilyHandle> families = new ArrayList<>(some.size());
      List<byte[]> names = new ArrayList<>(some.size());
      for (Key key : some) {
        families.add(view.database().handle(Family.of(key.kind())));
        names.add(utf8(key.text()));
      }
      List<byte[]> values = view.get(families, names);
      for (int i = 0; i < values.size() && found.wantsMore(); i++) {
        if (values.get(i) != null) {
          found.add(entry(some.get(i), values.get(i), Decoder.CURRENT));
        }
      }
    }
    return found.build();
  }

  static Portion scan(Database.View view, Range range, int limit, long bytes)
      throws RocksDBException {
    if (range instanceof Range.Prefixed prefixed) {
      return scanByKey(view, prefixed, limit, bytes, Decoder.CURRENT);
    }
    Kind kind = range.kind();
    byte[] prefix;
    byte[] upper;
    if (range instanceof Range.Due due) {
      prefix = duePrefix(kind, due.after() == null ? 0 : due.afterDue());
      upper = concat(duePrefix(kind, due.until()), HIGHEST);
    } else {
      prefix = tagPrefix(kind, ((Range.Tagged) range).tag());
      upper = concat(prefix, HIGHEST);
    }
    Key after = range.after();
    byte[] lower = after == null ? prefix : concat(concat(prefix, utf8(after.path())), LOWEST);
    List<Key> keys = new ArrayList<>();
    view.visit(
        Family.INDEX,
        lower,
        upper,
        false,
        (key, at) -> {
          String path =
              new String(key, prefix.length, key.length - prefix.length, StandardCharsets.UTF_8);
          return keys.add(new Key(kind, path)) && keys.size() < limit;
        });
    return load(view, keys, bytes);
  }

  static Portion scanByKey(
      Database.View view, Range.Prefixed range, int limit, long bytes, Decoder decoder)
      throws RocksDBException {
    byte[] lower = utf8(range.kind().code() + range.prefix());
    byte[] upper = concat(lower, HIGHEST);
    if (range.after() != null) {
      byte[] after = utf8(range.after().text());
      if (range.descending() && Arrays.compareUnsigned(after, upper) < 0) {
        upper = after;
      } else if (!range.descending() && Arrays.compareUnsigned(after, lower) >= 0) {
        lower = concat(after, LOWEST);
      }
    }
    Portion.Builder found = new Portion.Builder(bytes);
    view.visit(
        Family.of(range.kind()),
        lower,
        upper,
        range.descending(),
        (key, at) -> {
          if (!found.wantsMore()) {
            return false;
          }
          found.add(entry(key(key), at.value(), decoder));
          return found.size() < limit;
        });
    return found.build();
  }

  /** Returns the first keys of a family, of whatever kind, after one of them. */
  static List<Key> keys(Database.View view, Family family, @Nullable Key after, int limit)
      throws RocksDBException {
    List<Key> keys = new ArrayList<>();
    byte[] lower = after == null ? LOWEST : concat(utf8(after.text()), LOWEST);
    view.visit(
        family, lower, HIGHEST, false, (key, at) -> keys.add(key(key)) && keys.size() < limit);
    return keys;
  }

  private static Key key(byte[] stored) {
    return Catalogue.KINDS.key(new String(stored, StandardCharsets.UTF_8));
  }

  private static Entry entry(Key key, byte[] stored, Decoder decoder) {
    return new Entry(
        key, stamp(stored), decoder.decode(key, stored, Long.BYTES, stored.length - Long.BYTES));
  }

  private static long stamp(byte @Nullable [] stored) {
    return stored == null ? Entry.ABSENT : ByteBuffer.wrap(stored).getLong();
  }

  /** Returns the stamp that each of a commit's keys has now. */
  static long[] stamps(Database db, List<Commit.Change> changes, Guards guards)
      throws RocksDBException {
    long[] stamps = new long[changes.size()];
    int[] places = new int[changes.size()];
    List<ColumnFamilyHandle> families = new ArrayList<>(changes.size());
    List<byte[]> names = new ArrayList<>(changes.size());
    for (int i = 0; i < stamps.length; i++) {
      Commit.Change change = changes.get(i);
      if (guards.vouchFor(change)) {
        stamps[i] = change.expected();
      } else {
        places[names.size()] = i;
        families.add(db.handle(Family.of(change.key().kind())));
        names.add(utf8(change.key().text()));
      }
    }
    List<byte[]> stored = names.isEmpty() ? List.of() : db.rocks().multiGetAsList(families, names);
    for (int i = 0; i < stored.size(); i++) {
      stamps[places[i]] = stamp(stored.get(i));
    }
    return stamps;
  }

  static void write(Database db, WriteBatch batch, Commit commit) throws RocksDBException {
    try (Encoder encoder = new Encoder()) {
      for (Commit.Change change : commit.changes()) {
        if (change.op() != Commit.Op.CHECK) {
          write(db, batch, change, commit.id(), encoder);
        }
      }
    }
  }

  private static void write(
      Database db, WriteBatch batch, Commit.Change change, long stamp, Encoder encoder)
      throws RocksDBException {
    ColumnFamilyHandle index = db.handle(Family.INDEX);
    Key key = change.key();
    Entity value = change.value();
    ColumnFamilyHandle family = db.handle(Family.of(key.kind()));
    if (value == null) {
      batch.delete(family, utf8(key.text()));
    } else {
      byte[] stored = encoder.encode(Long.BYTES, value);
      ByteBuffer.wrap(stored).putLong(stamp);
      batch.put(family, utf8(key.text()), stored);
    }
    reindex(batch, index, dueKey(key, change.before()), dueKey(key, value));
    reindex(batch, index, tagKey(key, change.before()), tagKey(key, value));
  }

  private static void reindex(
      WriteBatch batch, ColumnFamilyHandle index, byte @Nullable [] before, byte @Nullable [] after)
      throws RocksDBException {
    if (!Arrays.equals(before, after)) {
      if (before != null) {
        batch.delete(index, before);
      }
      if (after != null) {
        batch.put(index, after, NOTHING);
      }
    }
  }

  private static byte @Nullable [] dueKey(Key key, @Nullable Entity value) {
    return value == null || value.due() == Entity.NEVER
        ? null
        : concat(duePrefix(key.kind(), value.due()), utf8(key.path()));
  }

  private static byte @Nullable [] tagKey(Key key, @Nullable Entity value) {
    String tag = value == null ? null : value.tag(key);
    return tag == null ? null : concat(tagPrefix(key.kind(), tag), utf8(key.path()));
  }

  private static byte[] duePrefix(Kind kind, long due) {
    return ByteBuffer.allocate(2 + Long.BYTES)
        .put((byte) 'd')
        .put((byte) kind.code())
        .putLong(Math.max(0, due))
        .array();
  }

  private static byte[] tagPrefix(Kind kind, String tag) {
    return utf8("t" + kind.code() + tag + '\0');
  }

  private static byte[] utf8(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }

  private static byte[] concat(byte[] first, byte[] second) {
    return ByteBuffer.allocate(first.length + second.length).put(first).put(second).array();
  }
}
