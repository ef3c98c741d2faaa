package dev.dibs;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.dibs.internal.engine.Gateway;
import java.util.List;
import java.util.Objects;

/** The blocking operations, on a {@link Dibs} itself or inside a caller's transaction. */
@CheckReturnValue
public class Operations {
  private final Gateway gateway;
  private final Stock stock;
  private final Orders orders;
  private final Pools pools;
  private final CounterCalls<Outcome<Counter>> counters;
  private final Leases leases;
  private final Records records;

  Operations(Gateway gateway) {
    this.gateway = gateway;
    this.stock = new Stock(gateway);
    this.orders = new Orders(gateway);
    this.pools = new Pools(gateway);
    this.counters = new CounterCalls<>(action -> gateway.call(action.alone()), Options.NONE);
    this.leases = new Leases(gateway);
    this.records = new Records(gateway);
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

  /** Counters, plain or bounded. */
  public final CounterCalls<Outcome<Counter>> counters() {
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
    return gateway.call(action.alone());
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
    return gateway.callAll(Actions.alone(actions));
  }
}
