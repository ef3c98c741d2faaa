package dev.dibs;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.dibs.internal.orders.OrderRequests;
import dev.dibs.internal.requests.Call;
import dev.dibs.internal.requests.Options;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The operations on orders.
 *
 * @param <R> what a call returns: an outcome, a future of one, or an action
 */
@CheckReturnValue
public class OrderCalls<R> extends Calls<OrderCalls<R>> {
  private final Function<Call<Order>, R> run;

  OrderCalls(Function<Call<Order>, R> run, Options options) {
    super(options);
    this.run = run;
  }

  @Override
  final OrderCalls<R> with(Options options) {
    return new OrderCalls<>(run, options);
  }

  /**
   * Takes all of the order's lines or none. The order's id is its idempotency key: placing the same
   * order again answers with its present view, and any other key is ignored.
   */
  public final R place(NewOrder order) {
    return run.apply(call(new OrderRequests.Place(order)));
  }

  /** Reads an order. */
  public final R get(String id) {
    return run.apply(call(new OrderRequests.Get(id)));
  }

  /** Buys all that a live hold has. A repeat changes nothing. */
  public final R confirm(String id) {
    return confirm(id, null, false);
  }

  /** Buys these lines of a live hold and puts the rest back on sale. */
  public final R confirm(String id, List<Line> keep) {
    return confirm(id, Objects.requireNonNull(keep, "keep"), false);
  }

  /**
   * Confirms a hold.
   *
   * @param keep the part to buy, or null for all of it
   * @param retake whether a hold that has expired takes its units again if they are still there
   */
  public final R confirm(String id, @Nullable List<Line> keep, boolean retake) {
    return run.apply(call(new OrderRequests.Confirm(id, copy(keep), retake)));
  }

  /** Confirms a hold, taking its units again if it has expired and they are still there. */
  public final R confirmOrRetake(String id) {
    return confirm(id, null, true);
  }

  /** Ends a hold, and never a paid order. A repeat changes nothing. */
  public final R cancel(String id) {
    return run.apply(call(new OrderRequests.Cancel(id)));
  }

  /** Makes a live hold end this long from now, or at its cap if that comes first. */
  public final R extend(String id, Duration hold) {
    return run.apply(call(new OrderRequests.Extend(id, hold)));
  }

  /** Replaces the lines of a live hold, all or nothing. Its deadline stays. */
  public final R amend(String id, List<Line> lines) {
    return amend(id, Amendment.none().lines(lines));
  }

  /** Changes the lines, the buyer or the deadline of a hold, all or nothing. */
  public final R amend(String id, Amendment changes) {
    return run.apply(call(new OrderRequests.Amend(id, Objects.requireNonNull(changes, "changes"))));
  }

  /** Ships all that is left to ship. Needs an idempotency key. */
  public final R ship(String id) {
    return ship(id, null);
  }

  /** Ships these lines, or with null all that qualify. Needs an idempotency key. */
  public final R ship(String id, @Nullable List<Line> lines) {
    return ship(id, lines, null);
  }

  /** Ships, and notes a reference such as the parcel's number in the event and the history. */
  public final R ship(String id, @Nullable List<Line> lines, @Nullable String reference) {
    return run.apply(call(new OrderRequests.Ship(id, copy(lines), reference, null)));
  }

  /**
   * Ships from one location. Units that were promised elsewhere are promised here instead, if that
   * many are free. Needs an idempotency key.
   */
  public final R shipFrom(String id, String location, @Nullable List<Line> lines) {
    return shipFrom(id, location, lines, null);
  }

  /** Ships from one location, and notes a reference in the event and the history. */
  public final R shipFrom(
      String id, String location, @Nullable List<Line> lines, @Nullable String reference) {
    Objects.requireNonNull(location, "location");
    return run.apply(call(new OrderRequests.Ship(id, copy(lines), reference, location)));
  }

  /** Undoes all shipments that were not returned. Needs an idempotency key. */
  public final R unship(String id) {
    return unship(id, null);
  }

  /**
   * Undoes the shipment of these lines, or with null of all that qualify. The units are on the
   * shelf again and still the order's. Needs an idempotency key.
   */
  public final R unship(String id, @Nullable List<Line> lines) {
    return unship(id, lines, null);
  }

  /** Undoes a shipment, and notes a reference in the event and the history. */
  public final R unship(String id, @Nullable List<Line> lines, @Nullable String reference) {
    return run.apply(call(new OrderRequests.Unship(id, copy(lines), reference, null)));
  }

  /** Undoes a shipment, and puts the units on the shelf of one location. */
  public final R unshipAt(String id, String location, @Nullable List<Line> lines) {
    return unshipAt(id, location, lines, null);
  }

  /** Undoes a shipment at a location, and notes a reference in the event and the history. */
  public final R unshipAt(
      String id, String location, @Nullable List<Line> lines, @Nullable String reference) {
    Objects.requireNonNull(location, "location");
    return run.apply(call(new OrderRequests.Unship(id, copy(lines), reference, location)));
  }

  /**
   * Gives back unshipped units of a paid order and takes others, all or nothing. One of the lists
   * may be empty. Needs an idempotency key.
   */
  public final R exchange(String id, List<Line> give, List<Line> take) {
    return exchange(id, give, take, null);
  }

  /** Exchanges, and notes a reference in the event and the history. */
  public final R exchange(String id, List<Line> give, List<Line> take, @Nullable String reference) {
    return run.apply(
        call(new OrderRequests.Exchange(id, List.copyOf(give), List.copyOf(take), reference)));
  }

  /** Gives back all that has not shipped. Needs an idempotency key. */
  public final R refund(String id) {
    return refund(id, null);
  }

  /** Gives back these unshipped lines, or with null all that qualify. Needs an idempotency key. */
  public final R refund(String id, @Nullable List<Line> lines) {
    return refund(id, lines, null);
  }

  /** Refunds, and notes a reference in the event and the history. */
  public final R refund(String id, @Nullable List<Line> lines, @Nullable String reference) {
    return run.apply(call(new OrderRequests.Refund(id, copy(lines), reference)));
  }

  /** Takes back all that has shipped. Needs an idempotency key. */
  public final R takeBack(String id, boolean restock) {
    return takeBack(id, null, restock);
  }

  /**
   * Records a return of these shipped lines, or with null all that qualify. Needs an idempotency
   * key.
   *
   * @param restock whether the units go back on sale
   */
  public final R takeBack(String id, @Nullable List<Line> lines, boolean restock) {
    return takeBack(id, lines, restock, null);
  }

  /** Records a return, and notes a reference in the event and the history. */
  public final R takeBack(
      String id, @Nullable List<Line> lines, boolean restock, @Nullable String reference) {
    return run.apply(call(new OrderRequests.TakeBack(id, copy(lines), restock, reference, null)));
  }

  /** Records a return at a location, wherever it was shipped from. Needs an idempotency key. */
  public final R takeBackAt(
      String id, String location, @Nullable List<Line> lines, boolean restock) {
    return takeBackAt(id, location, lines, restock, null);
  }

  /** Records a return at a location, and notes a reference in the event and the history. */
  public final R takeBackAt(
      String id,
      String location,
      @Nullable List<Line> lines,
      boolean restock,
      @Nullable String reference) {
    Objects.requireNonNull(location, "location");
    return run.apply(
        call(new OrderRequests.TakeBack(id, copy(lines), restock, reference, location)));
  }

  private static @Nullable List<Line> copy(@Nullable List<Line> lines) {
    return lines == null ? null : List.copyOf(lines);
  }
}
