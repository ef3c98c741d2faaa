package dev.dibs.dynamodb;

import dev.dibs.Value;
import dev.dibs.internal.records.RecordState;
import dev.dibs.internal.value.PackedAttributes;
import java.util.HashMap;
import java.util.Map;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * Records as rows that other programs can read and write: the value's attributes at the top level,
 * beside a numeric version.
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

  /** Tells whether a value can be kept as attributes. If not, it is kept as JSON like any entry. */
  static boolean isNative(RecordState record) {
    Value.Document value = record.value();
    return value.size() <= MOST_NATIVE_BYTES
        && PackedAttributes.count(value) <= MOST_NATIVE_VALUES
        && value.attributes().keySet().stream().noneMatch(name -> name.startsWith(Layout.PREFIX));
  }

  /**
   * Marks a row whose value is JSON. An outside writer would see no attributes there, and Dibs none
   * of that writer's, so it gets a version that it can neither read as a number nor match.
   */
  static void barOutsiders(Row row) {
    row.with(Layout.VERSION, "in " + Layout.VALUE);
  }

  static void write(RecordState record, Row row) {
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
  static long storedStamp(long stamp, RecordState record) {
    return stamp > 0 ? stamp : scramble(~stamp, record.version());
  }

  private static long scramble(long stamp, long version) {
    return (stamp ^ (version * SCRAMBLE)) & Long.MAX_VALUE;
  }

  static Guard versionGuard(RecordState record) {
    Guard same = Guard.number(Layout.VERSION, record.version());
    if (record.version() == 1) {
      same = same.or(Guard.lacks(Layout.VERSION).and(Guard.PRESENT));
    }
    return isNative(record) ? same : same.or(Guard.has(Layout.VALUE));
  }
}
