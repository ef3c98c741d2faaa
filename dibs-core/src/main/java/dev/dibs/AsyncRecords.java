package dev.dibs;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.dibs.internal.backend.AsyncBackend;
import dev.dibs.internal.requests.Listing;
import dev.dibs.internal.requests.Options;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;

/** Versioned records, without waiting. */
@CheckReturnValue
public final class AsyncRecords extends RecordCalls<CompletableFuture<Outcome<StoredRecord>>> {
  private final AsyncBackend backend;

  AsyncRecords(AsyncBackend backend) {
    super(backend::callAsync, Options.NONE);
    this.backend = backend;
  }

  /** Reads a record as a record class or a bean. */
  public <T> CompletableFuture<Outcome<T>> get(RecordKey key, Class<T> type) {
    return get(key).thenApply(read -> Modification.typed(read, type));
  }

  /** Reads, changes and writes a record, with up to three retries. */
  public <T> CompletableFuture<Outcome<StoredRecord>> modify(
      RecordKey key, Class<T> type, UnaryOperator<T> change) {
    return modify(key, type, Modification.DEFAULT_RETRIES, change);
  }

  /** The twin of {@link Records#modify}. An exception from {@code change} fails the future. */
  public <T> CompletableFuture<Outcome<StoredRecord>> modify(
      RecordKey key, Class<T> type, int retries, UnaryOperator<T> change) {
    Modification<T> modification = new Modification<>(key, type, change);
    return Modification.retry(retries)
        .runAsync(
            () -> get(key).thenCompose(read -> send(Outcomes.map(read, modification::write))),
            backend.instance().executor());
  }

  private CompletableFuture<Outcome<StoredRecord>> send(Outcome<Action<StoredRecord>> write) {
    return write.isDone()
        ? backend.callAsync(write.orThrow().call)
        : CompletableFuture.completedFuture(Outcomes.retyped(write));
  }

  /** Lists records by key and sort key. A page may be short, or empty, and still have a next. */
  public CompletableFuture<Outcome<Page<StoredRecord>>> query(RecordQuery query, Paging paging) {
    Outcome<Listing<StoredRecord>> page = query.page(paging);
    return page.isDone()
        ? backend.listAsync(page.orThrow())
        : CompletableFuture.completedFuture(Outcomes.retyped(page));
  }
}
