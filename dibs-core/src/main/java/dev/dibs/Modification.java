package dev.dibs;

import dev.dibs.internal.input.Limits;
import dev.dibs.internal.records.Clauses;
import dev.dibs.internal.value.RecordClass;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** The write of a read, change, write. */
record Modification<T>(RecordKey key, Class<T> type, UnaryOperator<T> change) {
  static final int DEFAULT_RETRIES = 3;

  static Retry retry(int retries) {
    return new Retry(Code.VERSION_CONFLICT, retries, Limits.LONGEST);
  }

  static <T> Outcome<T> typed(Outcome<StoredRecord> read, Class<T> type) {
    return Outcomes.map(read, stored -> Clauses.checked("value", () -> stored.as(type)));
  }

  /** Returns a write that holds only while the record is as it was read. */
  Action<StoredRecord> write(StoredRecord read) {
    T object = Clauses.checked("value", () -> read.as(type));
    // Taken first, because a bean is changed in place.
    Value.Document before = attributes(object);
    Value.Document after =
        attributes(Objects.requireNonNull(change.apply(object), "the changed record"));
    Value.Document merged =
        Clauses.checked("value", () -> RecordClass.merge(read.value(), before, after));
    return Actions.records()
        .ifMatch(read.etag())
        .put(key, Put.of(merged).expiresAt(read.expiresAt()));
  }

  private static Value.Document attributes(Object object) {
    return Clauses.checked("value", () -> RecordClass.split(object).attributes());
  }
}
