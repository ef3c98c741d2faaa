package dev.dibs;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.dibs.internal.backend.AsyncBackend;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/**
 * The twins of {@link Operations} that do not wait. A future always completes with an outcome,
 * never on an engine thread, and cancelling it does not stop the call.
 */
@CheckReturnValue
public final class AsyncOperations implements Counting<CompletableFuture<Outcome<Counter>>> {
  private final AsyncBackend backend;
  private final AsyncStock stock;
  private final AsyncOrders orders;
  private final AsyncPools pools;
  private final AsyncCalendars calendars;
  private final AsyncCounters counters;
  private final AsyncLeases leases;
  private final AsyncRecords records;

  AsyncOperations(AsyncBackend backend) {
    this.backend = backend;
    this.stock = new AsyncStock(backend);
    this.orders = new AsyncOrders(backend);
    this.pools = new AsyncPools(backend);
    this.calendars = new AsyncCalendars(backend);
    this.counters = new AsyncCounters(backend);
    this.leases = new AsyncLeases(backend);
    this.records = new AsyncRecords(backend);
  }

  /** Items and their stock. */
  public AsyncStock stock() {
    return stock;
  }

  /** Orders and holds. */
  public AsyncOrders orders() {
    return orders;
  }

  /** Pools of named units. */
  public AsyncPools pools() {
    return pools;
  }

  /** Calendars, which hand out capacity over time. */
  public AsyncCalendars calendars() {
    return calendars;
  }

  /** Counters, plain or bounded. */
  @Override
  public AsyncCounters counters() {
    return counters;
  }

  /** Locks that end by themselves when their holder dies. */
  public AsyncLeases leases() {
    return leases;
  }

  /** Versioned records, with conditions and a time to live. */
  public AsyncRecords records() {
    return records;
  }

  /** Runs one action. */
  public <T> CompletableFuture<Outcome<T>> run(Action<T> action) {
    return backend.callAsync(action.call);
  }

  /** Runs up to 100 actions as one: all or nothing, each seeing the ones before it. */
  public CompletableFuture<Outcome<TransactionResult>> transact(Action<?>... actions) {
    return run(Actions.transaction(List.of(actions)));
  }

  /** Runs a transaction once, however often it is sent under this key. */
  public CompletableFuture<Outcome<TransactionResult>> transact(
      String idempotencyKey, Action<?>... actions) {
    return run(
        Actions.transaction(
            Objects.requireNonNull(idempotencyKey, "idempotencyKey"), List.of(actions)));
  }

  /** Runs up to 1,000 actions in order. Each stands or falls alone and has its own outcome. */
  public CompletableFuture<List<Outcome<?>>> batch(List<? extends Action<?>> actions) {
    return backend.callAllAsync(Actions.calls(actions));
  }

  /** Recomputes every total from orders and history, and reports those that differ. */
  public CompletableFuture<Outcome<Audit>> audit() {
    return backend.instance().auditAsync();
  }

  /** Tells whether the store would take a sale now, and gives its time. */
  public CompletableFuture<Outcome<Instant>> ping() {
    return backend.instance().pingAsync();
  }
}
