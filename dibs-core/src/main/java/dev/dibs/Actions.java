package dev.dibs;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.dibs.internal.rules.Command;
import dev.dibs.internal.transactions.Transaction;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes {@link Action}s with the same methods that run operations at once. */
@CheckReturnValue
public final class Actions {
  private Actions() {}

  /** Actions on items. */
  public static StockCalls<Action<Item>> stock() {
    return new StockCalls<>(action -> action, Options.NONE);
  }

  /** Actions on orders. */
  public static OrderCalls<Action<Order>> orders() {
    return new OrderCalls<>(action -> action, Options.NONE);
  }

  /** Actions on pools. */
  public static PoolCalls<Action<Pool>, Action<Unit>> pools() {
    return new PoolCalls<>(action -> action, action -> action, Options.NONE);
  }

  /** Actions on counters. */
  public static CounterCalls<Action<Counter>> counters() {
    return new CounterCalls<>(action -> action, Options.NONE);
  }

  /** Actions on leases. */
  public static LeaseCalls<Action<Lease>> leases() {
    return new LeaseCalls<>(
        action -> action,
        wait ->
            Action.refused(
                new Reason.Invalid("wait", "cannot be used in a transaction or a batch")),
        Options.NONE);
  }

  /** Actions on records. */
  public static RecordCalls<Action<StoredRecord>> records() {
    return new RecordCalls<>(action -> action, Options.NONE);
  }

  /** Up to 100 actions as one: all or nothing, each seeing the ones before it. */
  public static Action<TransactionResult> transaction(List<? extends Action<?>> actions) {
    return transaction(null, actions);
  }

  /** A transaction that is applied once, however often it is sent under this key. */
  public static Action<TransactionResult> transaction(
      @Nullable String idempotencyKey, List<? extends Action<?>> actions) {
    List<Action<?>> parts = List.copyOf(actions);
    return Action.of(
        idempotencyKey,
        () ->
            new Transaction<>(
                parts.stream().<Command<?>>map(Action::nested).toList(),
                views -> new TransactionResult(parts, views)));
  }

  static List<Command<?>> alone(List<? extends Action<?>> actions) {
    List<Command<?>> commands = new ArrayList<>(actions.size());
    for (Action<?> action : actions) {
      commands.add(action.alone());
    }
    return commands;
  }
}
