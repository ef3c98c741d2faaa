package dev.dibs.dynamodb;

import dev.dibs.RecordKey;
import dev.dibs.Value;
import dev.dibs.internal.records.RecordState;
import dev.dibs.internal.value.PackedAttributes;
import dev.dibs.store.Entity;
import dev.dibs.store.Key;
import dev.dibs.store.Range;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * Records as rows that other programs can read and write: the value's attributes at the top level,
 * beside a numeric version. Records are the only kind that this store lays out in a way of its own.
 *
 * <p>An outside writer raises the version and knows nothing of stamps. So a row whose version is
 * not the one that Dibs wrote has a stamp made of both, which is negative to set it apart.
 */
final class RecordRows {
  private static final String WRITTEN_VERSION = "dibs_written";
  private static final String INCARNATION = "dibs_incarnation";
  private static final String WRITER = "dibs_writer";
  private static final String EXPIRES_AT = "dibs_expires_at";
  private static final String DATED_AT = "dibs_dated_at";
  private static final String FIXED = "dibs_fixed";

  /** Leaves room for Dibs's own attributes below DynamoDB's 400 KB. */
  private static final int MOST_NATIVE_BYTES = 390 << 10;

  /**
   * The SDK makes about 200 bytes of objects for each value in a request or a reply. This many take
   * no more heap than the longest text does, where a full row of small maps would take 20 MB.
   */
  private static final int MOST_NATIVE_VALUES = 2_000;

  private static final long SCRAMBLE = 0x9e3779b97f4a7c15L;

  private RecordRows() {}

  static Key key(RecordKey record) {
    return RecordState.key(record);
  }

  /** The records of one key stay together, so that their sort range is a single query. */
  static String shardedBy(Key key) {
    String path = key.path();
    return key.kind() == RecordState.KIND
        ? path.substring(0, path.lastIndexOf(Key.SEPARATOR))
        : path;
  }

  /** Tells whether all of a range lies in the shard of its prefix. */
  static boolean inOneShard(Range.Prefixed range) {
    return range.kind() == RecordState.KIND
        && range.prefix().chars().filter(c -> c == Key.SEPARATOR).count() > 1;
  }

  /** Adds a record's own attributes to its row, and tells whether the row then holds the value. */
  static boolean layOut(Entity value, Row row) {
    if (value instanceof RecordState record) {
      if (isNative(record)) {
        write(record, row);
        return true;
      }
      barOutsiders(row);
    }
    return false;
  }

  /** Tells whether a value can be kept as attributes. If not, it is kept as JSON. */
  static boolean isNative(Entity entity) {
    if (!(entity instanceof RecordState record)) {
      return false;
    }
    Value.Document value = record.value();
    return value.size() <= MOST_NATIVE_BYTES
        && PackedAttributes.count(value) <= MOST_NATIVE_VALUES
        && value.attributes().keySet().stream().noneMatch(name -> name.startsWith(Layout.PREFIX));
  }

  /**
   * Marks a row whose value is JSON. An outside writer would see no attributes there, and Dibs none
   * of that writer's, so it gets a version that it can neither read as a number nor match.
   */
  private static void barOutsiders(Row row) {
    row.with(Layout.VERSION, "in " + Layout.VALUE);
  }

  private static void write(RecordState record, Row row) {
    row.with(Layout.VERSION, record.version()).with(WRITTEN_VERSION, record.version());
    row.attributes().putAll(Attributes.of(record.value()).m());
    row.with(INCARNATION, record.incarnation()).with(WRITER, record.writer());
    if (record.expiresAt() != null) {
      row.with(EXPIRES_AT, record.expiresAt());
    }
    if (record.datedAt() != null) {
      row.with(DATED_AT, record.datedAt());
    }
    if (record.fixed()) {
      row.with(FIXED, 1);
    }
  }

  static RecordState read(Row row) {
    Map<String, AttributeValue> own = new HashMap<>(row.attributes());
    own.keySet().removeIf(name -> name.startsWith(Layout.PREFIX));
    return new RecordState(
        row.number(INCARNATION),
        version(row),
        (int) row.number(WRITER),
        row.has(EXPIRES_AT) ? row.number(EXPIRES_AT) : null,
        row.has(DATED_AT) ? row.number(DATED_AT) : null,
        row.has(FIXED),
        Attributes.document(own));
  }

  /** A row that an outside writer made without a version counts as version 1. */
  private static long version(Row row) {
    return Math.max(1, row.number(Layout.VERSION));
  }

  static long stamp(Row row) {
    long stored = row.number(Layout.STAMP);
    long version = version(row);
    return version == row.number(WRITTEN_VERSION) ? stored : ~scramble(stored, version);
  }

  /** Returns the stamp attribute of the row that {@link #stamp} gave this stamp for. */
  static long storedStamp(long stamp, @Nullable Entity value) {
    return stamp <= 0 && value instanceof RecordState record
        ? scramble(~stamp, record.version())
        : stamp;
  }

  private static long scramble(long stamp, long version) {
    return (stamp ^ (version * SCRAMBLE)) & Long.MAX_VALUE;
  }

  /** Adds to the guard of a record's stamp that no outside writer has raised its version. */
  static Guard withVersion(Guard stamp, @Nullable Entity value) {
    return value instanceof RecordState record ? stamp.and(versionGuard(record)) : stamp;
  }

  private static Guard versionGuard(RecordState record) {
    Guard same = Guard.number(Layout.VERSION, record.version());
    if (record.version() == 1) {
      same = same.or(Guard.lacks(Layout.VERSION).and(Guard.PRESENT));
    }
    return isNative(record) ? same : same.or(Guard.has(Layout.VALUE));
  }
}
