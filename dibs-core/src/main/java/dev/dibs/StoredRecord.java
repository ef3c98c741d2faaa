package dev.dibs;

import dev.dibs.internal.value.RecordClass;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A record. A check that passes on an absent record answers with an empty value at version 0.
 *
 * @param etag a tag of this version, for {@link Calls#ifMatch}
 */
public record StoredRecord(
    String collection,
    String key,
    @Nullable String sort,
    Value.Document value,
    long version,
    String etag,
    @Nullable Instant expiresAt) {
  /**
   * Returns the value as a record class or a bean, with its {@link RecordVersion} filled in.
   *
   * @throws InvalidValueException if the value does not fit the class
   */
  public <T> T as(Class<T> type) {
    return RecordClass.read(type, value, etag);
  }
}
