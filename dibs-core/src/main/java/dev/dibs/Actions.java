package dev.dibs;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.dibs.internal.leases.LeaseRequests;
import dev.dibs.internal.orders.OrderRequests;
import dev.dibs.internal.requests.Call;
import dev.dibs.internal.requests.Options;
import dev.dibs.internal.requests.TransactionRequest;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes {@link Action}s with the same methods that run operations at once. */
@CheckReturnValue
public final class Actions {
  private Actions() {}

  /** Actions on items. */
  public static StockCalls<Action<Item>> stock() {
    return new StockCalls<>(Action::new, Options.NONE);
  }

  /** Actions on orders. */
  public static OrderCalls<Action<Order>> orders() {
    return new OrderCalls<>(Action::new, Options.NONE);
  }

  /** Takes a buyer's name out of as many orders as fit one commit. */
  public static Action<Forgotten> forgetBuyer(String buyer) {
    return new Action<>(Call.of(new OrderRequests.Forget(buyer), Options.NONE));
  }

  /** Actions on pools. */
  public static PoolCalls<Action<Pool>, Action<Unit>> pools() {
    return new PoolCalls<>(Action::new, Action::new, Options.NONE);
  }

  /** Actions on calendars. */
  public static CalendarCalls<Action<BookingCalendar>, Action<BookingCalendar.Availability>>
      calendars() {
    return new CalendarCalls<>(Action::new, Action::new, Options.NONE);
  }

  /** Actions on counters. */
  public static CounterCalls<Action<Counter>> counters() {
    return new CounterCalls<>(Action::new, Options.NONE);
  }

  /** Actions on leases. */
  public static LeaseCalls<Action<Lease>> leases() {
    return new LeaseCalls<>(
        Action::new, wait -> Action.refused(LeaseRequests.NO_WAITING), Options.NONE);
  }

  /** Actions on records. */
  public static RecordCalls<Action<StoredRecord>> records() {
    return new RecordCalls<>(Action::new, Options.NONE);
  }

  /** Up to 100 actions as one: all or nothing, each seeing the ones before it. */
  public static Action<TransactionResult> transaction(List<? extends Action<?>> actions) {
    return transaction(null, actions);
  }

  /** A transaction that is applied once, however often it is sent under this key. */
  public static Action<TransactionResult> transaction(
      @Nullable String idempotencyKey, List<? extends Action<?>> actions) {
    List<Action<?>> parts = List.copyOf(actions);
    return new Action<>(
        Call.of(
            new TransactionRequest<>(calls(parts), views -> new TransactionResult(parts, views)),
            Options.NONE.withKey(idempotencyKey)));
  }

  static List<Call<?>> calls(List<? extends Action<?>> actions) {
    List<Call<?>> calls = new ArrayList<>(actions.size());
    for (Action<?> action : actions) {
      calls.add(action.call);
    }
    return calls;
  }
}
