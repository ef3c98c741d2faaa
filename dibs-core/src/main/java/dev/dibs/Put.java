package dev.dibs;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.records.Clauses;
import dev.dibs.internal.records.RecordRequests;
import dev.dibs.internal.value.RecordClass;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A whole value to write, and on what terms. Each method returns a changed copy. */
@CheckReturnValue
public final class Put extends Bindings<Put> {
  private final Object value;
  private final boolean overwrite;
  private final @Nullable Duration ttl;
  private final @Nullable Instant expiresAt;

  private Put(
      Object value,
      Clauses clauses,
      boolean overwrite,
      @Nullable Duration ttl,
      @Nullable Instant expiresAt) {
    super(clauses);
    this.value = value;
    this.overwrite = overwrite;
    this.ttl = ttl;
    this.expiresAt = expiresAt;
  }

  /** Writes a record class, a bean, a map or a {@link Value.Document}. */
  public static Put of(Object value) {
    return new Put(value, Clauses.NONE, false, null, null);
  }

  /** Writes only if the condition holds; else {@link Code#CONDITION_FAILED}. Null sets none. */
  public Put when(@Nullable String condition) {
    return with(clauses.withCondition(condition));
  }

  /** Allows it to replace a record whose version the caller does not know. */
  public Put overwrite() {
    return new Put(value, clauses, true, ttl, expiresAt);
  }

  /** Makes the record expire this long after it is written. Null sets no time to live. */
  public Put ttl(@Nullable Duration ttl) {
    return new Put(value, clauses, overwrite, ttl, expiresAt);
  }

  /** Makes the record expire at a time. Null sets none. */
  public Put expiresAt(@Nullable Instant expiresAt) {
    return new Put(value, clauses, overwrite, ttl, expiresAt);
  }

  @Override
  Put with(Clauses clauses) {
    return new Put(value, clauses, overwrite, ttl, expiresAt);
  }

  RecordRequests.Write request(RecordKey key) {
    if (value == null) {
      throw Refusal.invalid("value", "is required");
    }
    RecordClass.Parts parts = Clauses.checked("value", () -> RecordClass.split(value));
    return new RecordRequests.Write(
        key,
        parts.attributes(),
        parts.tag(),
        overwrite,
        ttl,
        expiresAt,
        clauses.condition(),
        clauses.bound());
  }
}
