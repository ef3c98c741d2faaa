package dev.dibs;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.dibs.internal.records.Clauses;
import dev.dibs.internal.records.RecordRequests;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A change to a record, in DynamoDB's expression language. Each method returns a changed copy. */
@CheckReturnValue
public final class Update extends Bindings<Update> {
  private final boolean upsert;
  private final @Nullable Duration ttl;

  private Update(Clauses clauses, boolean upsert, @Nullable Duration ttl) {
    super(clauses);
    this.upsert = upsert;
    this.ttl = ttl;
  }

  /** An update such as {@code SET balance = balance - :amount}. */
  public static Update of(String update) {
    return new Update(new Clauses(null, update, Map.of(), Map.of()), false, null);
  }

  /** Updates only if the condition holds; else {@link Code#CONDITION_FAILED}. Null sets none. */
  public Update when(@Nullable String condition) {
    return with(clauses.withCondition(condition));
  }

  /** Starts from an empty record where there is none, instead of {@link Code#NOT_FOUND}. */
  public Update upsert() {
    return new Update(clauses, true, ttl);
  }

  /** Makes the record expire this long after the update. With null it keeps its deadline. */
  public Update ttl(@Nullable Duration ttl) {
    return new Update(clauses, upsert, ttl);
  }

  @Override
  Update with(Clauses clauses) {
    return new Update(clauses, upsert, ttl);
  }

  RecordRequests.Change request(RecordKey key) {
    String update = Objects.requireNonNull(clauses.update(), "update");
    return new RecordRequests.Change(
        key, update, upsert, ttl, clauses.condition(), clauses.bound());
  }
}
