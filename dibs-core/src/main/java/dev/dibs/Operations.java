package dev.dibs;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.dibs.internal.backend.Backend;
import java.util.List;
import java.util.Objects;

/** The blocking operations, on a {@link Dibs} itself or inside a caller's transaction. */
@CheckReturnValue
public class Operations implements Counting<Outcome<Counter>> {
  private final Backend backend;
  private final Stock stock;
  private final Orders orders;
  private final Pools pools;
  private final Calendars calendars;
  private final Counters counters;
  private final Leases leases;
  private final Records records;

  Operations(Backend backend) {
    this.backend = backend;
    this.stock = new Stock(backend);
    this.orders = new Orders(backend);
    this.pools = new Pools(backend);
    this.calendars = new Calendars(backend);
    this.counters = new Counters(backend);
    this.leases = new Leases(backend);
    this.records = new Records(backend);
  }

  /** Items and their stock. */
  public final Stock stock() {
    return stock;
  }

  /** Orders and holds. */
  public final Orders orders() {
    return orders;
  }

  /** Pools of named units. */
  public final Pools pools() {
    return pools;
  }

  /** Calendars, which hand out capacity over time. */
  public final Calendars calendars() {
    return calendars;
  }

  /** Counters, plain or bounded. */
  @Override
  public final Counters counters() {
    return counters;
  }

  /** Locks that end by themselves when their holder dies. */
  public final Leases leases() {
    return leases;
  }

  /** Versioned records, with conditions and a time to live. */
  public final Records records() {
    return records;
  }

  /** Runs one action. */
  public final <T> Outcome<T> run(Action<T> action) {
    return backend.call(action.call);
  }

  /** Runs up to 100 actions as one: all or nothing, each seeing the ones before it. */
  public final Outcome<TransactionResult> transact(Action<?>... actions) {
    return run(Actions.transaction(List.of(actions)));
  }

  /** Runs a transaction once, however often it is sent under this key. */
  public final Outcome<TransactionResult> transact(String idempotencyKey, Action<?>... actions) {
    return run(
        Actions.transaction(
            Objects.requireNonNull(idempotencyKey, "idempotencyKey"), List.of(actions)));
  }

  /** Runs up to 1,000 actions in order. Each stands or falls alone and has its own outcome. */
  public final List<Outcome<?>> batch(List<? extends Action<?>> actions) {
    return backend.callAll(Actions.calls(actions));
  }
}
