package dev.dibs;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.records.RecordRequests;
import dev.dibs.internal.requests.ActionRequest;
import dev.dibs.internal.requests.Call;
import dev.dibs.internal.requests.Options;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The operations on records.
 *
 * @param <R> what a call returns: an outcome, a future of one, or an action
 */
@CheckReturnValue
public class RecordCalls<R> extends Calls<RecordCalls<R>> {
  private final Function<Call<StoredRecord>, R> run;

  RecordCalls(Function<Call<StoredRecord>, R> run, Options options) {
    super(options);
    this.run = run;
  }

  @Override
  final RecordCalls<R> with(Options options) {
    return new RecordCalls<>(run, options);
  }

  /**
   * Writes a record class, a bean, a map or a {@link Value.Document}. To replace a record it needs
   * a {@link RecordVersion} or {@link #ifMatch}; else it is {@link Code#ALREADY_EXISTS}.
   */
  public final R put(RecordKey key, Object value) {
    return put(key, value instanceof Put put ? put : Put.of(value));
  }

  /** Writes a record on further terms. It replaces the value and the deadline. */
  public final R put(RecordKey key, Put put) {
    return run.apply(converting(() -> put.request(key)));
  }

  /** Reads a record. */
  public final R get(RecordKey key) {
    return run.apply(call(new RecordRequests.Get(key)));
  }

  /** Changes a record in place. */
  public final R update(RecordKey key, Update update) {
    return run.apply(converting(() -> update.request(key)));
  }

  /** Deletes a record and answers with its last view. */
  public final R delete(RecordKey key) {
    return delete(key, Condition.of(null));
  }

  /** Deletes a record if the condition holds. */
  public final R delete(RecordKey key, Condition condition) {
    return run.apply(
        converting(
            () ->
                new RecordRequests.Delete(
                    key, condition.clauses.condition(), condition.clauses.bound())));
  }

  /** Is {@link Code#CONDITION_FAILED} unless the condition holds. For use in a transaction. */
  public final R check(RecordKey key, Condition condition) {
    return run.apply(
        converting(
            () ->
                new RecordRequests.CheckCondition(
                    key, condition.clauses.condition(), condition.clauses.bound())));
  }

  /** Making a request converts the caller's objects to values, which may be refused. */
  private Call<StoredRecord> converting(Supplier<ActionRequest<StoredRecord>> request) {
    try {
      return call(request.get());
    } catch (Refusal refusal) {
      return Call.refused(refusal.reason());
    }
  }
}
