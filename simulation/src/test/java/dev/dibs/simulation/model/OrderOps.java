package dev.dibs.simulation.model;

import dev.dibs.Action;
import dev.dibs.Actions;
import dev.dibs.Amendment;
import dev.dibs.Code;
import dev.dibs.Done;
import dev.dibs.Line;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import dev.dibs.OrderCalls;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The operations on orders up to their payment. Times are in milliseconds. */
public final class OrderOps {
  private static final long DAY = Duration.ofDays(1).toMillis();

  private OrderOps() {}

  /** Where an order wants its items from: the locations of some lines, and whether just one. */
  public record Wishes(Map<Thing, List<String>> only, boolean whole) {
    Line on(Line line) {
      return line instanceof Line.OfItem item
          ? new Line.OfItem(item.sku(), item.quantity(), only.get(Thing.item(item.sku())))
          : line;
    }
  }

  /** Places an order; {@code hold} and {@code maxHold} are 0 for none. */
  public record Place(
      String id, String buyer, Map<Thing, Amount> wants, long hold, long maxHold, Wishes wishes)
      implements Op {
    public Place(String id, String buyer, Map<Thing, Amount> wants, long hold, long maxHold) {
      this(id, buyer, wants, hold, maxHold, new Wishes(Map.of(), false));
    }

    @Override
    public Action<?> action(String key, String ifMatch) {
      List<Line> lines = Thing.lines(wants).stream().map(wishes::on).toList();
      return Actions.orders()
          .place(
              new NewOrder(id, buyer, lines, duration(hold), duration(maxHold))
                  .split(!wishes.whole));
    }

    @Override
    public void validate(Turn turn) {
      turn.object(maxHold > 0 && (hold == 0 || hold > maxHold), Code.INVALID_REQUEST);
    }

    @Override
    public Answer apply(Turn turn) {
      Purchase old = find(turn, id);
      if (old != null) {
        turn.refuseIf(turn.inTransaction, Code.ALREADY_EXISTS);
        turn.refuseIf(!old.request().equals(this), Code.KEY_REUSED);
        require(turn, old, Order.State.HELD, Order.State.CONFIRMED);
        return Answer.of(Done.Effect.NONE, List.of(old.view(turn)), true);
      }
      turn.only = wishes.only;
      Purchase none =
          new Purchase(this, buyer, turn.now(), 0, Order.State.HELD, turn.now() + hold, Map.of());
      Order.State state = hold == 0 ? Order.State.CONFIRMED : Order.State.HELD;
      return Answer.created(
          none.become(turn, "placed", none.next(state, Claims.grant(turn, none, wants))));
    }

    @Override
    public boolean remembered() {
      return false;
    }

    @Override
    public boolean mayBeTooLarge() {
      return true;
    }
  }

  public record GetOrder(String id) implements Op.Read {
    @Override
    public Action<?> action(String key, String ifMatch) {
      return Actions.orders().get(id);
    }

    @Override
    public Answer apply(Turn turn) {
      return Answer.unchanged(existing(turn, id).view(turn));
    }
  }

  /** Confirms {@code keep}, or with null everything. */
  public record Confirm(String id, Map<Thing, Amount> keep, boolean retake) implements Op {
    @Override
    public Action<?> action(String key, String ifMatch) {
      return calls(key, ifMatch).confirm(id, Thing.lines(keep), retake);
    }

    @Override
    public Answer apply(Turn turn) {
      Purchase order = existing(turn, id);
      Map<Thing, Amount> all = new LinkedHashMap<>();
      order.kits().forEach((thing, kit) -> all.put(thing, kit.portion().ordered()));
      Map<Thing, Amount> kept = keep == null ? all : within(turn, all, keep);
      if (order.state() == Order.State.CONFIRMED && all.equals(kept) && !turn.inTransaction) {
        return Answer.unchanged(order.view(turn));
      }
      require(turn, order, Order.State.HELD, retake ? Order.State.EXPIRED : Order.State.HELD);
      turn.refuseIf(kept == null || kept.isEmpty(), Code.EXCEEDS_ORDER);
      expire(turn, id);
      order = find(turn, id);
      if (order.state() == Order.State.EXPIRED) {
        kept = retaken(turn, order);
      }
      Map<Thing, Purchase.Claim> claims = null;
      try {
        claims = Claims.grant(turn, order, kept);
      } catch (Objection gone) {
        // A live hold is a promise, so only a retake can end here.
        turn.refuseIf(true, Code.HOLD_EXPIRED);
      }
      return Answer.changed(
          order.become(turn, "confirmed", order.next(Order.State.CONFIRMED, claims)));
    }

    /** Old units that are free come first. Others may stand in for those that Dibs picked. */
    private Map<Thing, Amount> retaken(Turn turn, Purchase order) {
      Map<Thing, Amount> wants = new LinkedHashMap<>();
      for (Thing thing : (keep == null ? order.kits() : keep).keySet()) {
        Purchase.Claim claim = order.claims().get(thing);
        Amount had = claim.kit().portion().ordered();
        Amount want = keep == null ? Amount.of(had.quantity(), claim.named()) : keep.get(thing);
        Set<String> units = new TreeSet<>(want.units());
        if (thing.pool()) {
          turn.refuseIf(thing.rules(turn) == null, Code.HOLD_EXPIRED);
          Set<String> free = Tray.find(turn, thing.name()).free(turn);
          List<String> old = had.units().stream().filter(free::contains).toList();
          turn.fill(units, want.quantity(), thing.name(), old);
          long lost =
              claim.named().stream()
                  .filter(unit -> !free.contains(unit) && !units.contains(unit))
                  .count();
          turn.refuseIf(want.quantity() > had.quantity() - lost, Code.HOLD_EXPIRED);
        }
        wants.put(thing, new Amount(want.quantity(), units));
      }
      return wants;
    }

    @Override
    public boolean mayBeTooLarge() {
      return retake;
    }
  }

  public record Cancel(String id) implements Op {
    @Override
    public Action<?> action(String key, String ifMatch) {
      return calls(key, ifMatch).cancel(id);
    }

    @Override
    public Answer apply(Turn turn) {
      Purchase order = existing(turn, id);
      if (order.state() == Order.State.CANCELLED && !turn.inTransaction) {
        return Answer.unchanged(order.view(turn));
      }
      require(turn, order, Order.State.HELD, Order.State.EXPIRED);
      expire(turn, id);
      order = find(turn, id);
      Purchase cancelled = order.next(Order.State.CANCELLED, order.claims());
      if (order.state() == Order.State.HELD) {
        return Answer.changed(order.become(turn, "cancelled", cancelled));
      }
      turn.put(Model.Sort.ORDER, id, cancelled);
      return Answer.changed(cancelled.view(turn));
    }
  }

  public record Extend(String id, long hold) implements Op {
    @Override
    public Action<?> action(String key, String ifMatch) {
      return calls(key, ifMatch).extend(id, duration(hold));
    }

    @Override
    public Answer apply(Turn turn) {
      Purchase order = existing(turn, id);
      require(turn, order, Order.State.HELD);
      long until = deadline(turn, order, hold);
      requireOnSale(turn, order.claims().keySet(), until > order.until());
      return until == order.until()
          ? Answer.unchanged(order.view(turn))
          : Answer.changed(order.become(turn, "extended", order.endingAt(until)));
    }
  }

  private static long deadline(Turn turn, Purchase order, long hold) {
    Place placed = order.request();
    long longest = placed.maxHold > 0 ? placed.maxHold : Math.max(DAY, placed.hold);
    return Math.min(turn.now() + hold, order.placedAt() + longest);
  }

  private static void requireOnSale(Turn turn, Set<Thing> things, boolean heldLonger) {
    for (Thing thing : things) {
      turn.refuseIf(heldLonger && !thing.rules(turn).onSale(turn.now()), Code.NOT_ON_SALE);
    }
  }

  /** Amends a cart; {@code buyer} is null and {@code hold} 0 to leave them. */
  public record Amend(String id, Map<Thing, Amount> wants, String buyer, boolean retake, long hold)
      implements Op {
    @Override
    public Action<?> action(String key, String ifMatch) {
      return calls(key, ifMatch)
          .amend(id, new Amendment(Thing.lines(wants), buyer, retake, duration(hold)));
    }

    @Override
    public Answer apply(Turn turn) {
      Purchase order = existing(turn, id);
      require(turn, order, Order.State.HELD, retake ? Order.State.EXPIRED : Order.State.HELD);
      boolean signsIn = buyer != null && !buyer.equals(order.buyer());
      turn.refuseIf(signsIn && order.buyer() != null, Code.INVALID_REQUEST);
      expire(turn, id);
      order = find(turn, id);
      long millis = hold == 0 && order.state() == Order.State.EXPIRED ? order.request().hold : hold;
      long until = millis == 0 ? order.until() : deadline(turn, order, millis);
      turn.refuseIf(until <= turn.now(), Code.HOLD_EXPIRED);
      turn.only = Map.of();
      Purchase cart = order.with(signsIn ? buyer : order.buyer(), until);
      Map<Thing, Purchase.Claim> claims = Claims.grant(turn, cart, wants, signsIn);
      requireOnSale(turn, claims.keySet(), until > order.until());
      return Answer.changed(order.become(turn, "amended", cart.next(Order.State.HELD, claims)));
    }

    @Override
    public boolean mayBeTooLarge() {
      return true;
    }
  }

  static void expire(Turn turn, String id) {
    Purchase order = find(turn, id);
    if (order != null && order.dueBy(turn.now())) {
      order.become(turn, "expired", order.next(Order.State.EXPIRED, order.claims()));
    }
  }

  /**
   * Returns the wanted part of {@code all} with its units named, or null if it is no part of it.
   */
  static Map<Thing, Amount> within(Turn turn, Map<Thing, Amount> all, Map<Thing, Amount> wants) {
    Map<Thing, Amount> part = new LinkedHashMap<>();
    for (Thing thing : wants.keySet()) {
      Amount whole = all.getOrDefault(thing, Amount.NONE);
      if (!whole.covers(wants.get(thing))) {
        return null;
      }
      part.put(thing, whole.choose(turn, thing, wants.get(thing)));
    }
    return part;
  }

  static OrderCalls<Action<Order>> calls(String key, String ifMatch) {
    return Actions.orders().idempotencyKey(key).ifMatch(ifMatch);
  }

  static Purchase existing(Turn turn, String id) {
    Purchase order = find(turn, id);
    turn.refuseIf(order == null, Code.NOT_FOUND);
    boolean asLastHeld =
        order.state() == Order.State.EXPIRED
            && !Forget.cameAfterExpiry(turn, order)
            && turn.ifMatch != null
            && turn.ifMatch.is(Tag.FOR_EVER, order.version() - 1);
    turn.checkTag(Tag.FOR_EVER, order.version() - (asLastHeld ? 1 : 0));
    turn.proceed();
    return order;
  }

  static Duration duration(long millis) {
    return millis == 0 ? null : Duration.ofMillis(millis);
  }

  private static Purchase find(Turn turn, String id) {
    return turn.get(Model.Sort.ORDER, id, Purchase.class);
  }

  private static void require(Turn turn, Purchase order, Order.State... allowed) {
    Order.State state = order.stateIn(turn);
    turn.refuseIf(
        !List.of(allowed).contains(state),
        switch (state) {
          case HELD -> Code.ORDER_NOT_CONFIRMED;
          case CONFIRMED -> Code.ORDER_CONFIRMED;
          case CANCELLED -> Code.ORDER_CANCELLED;
          case EXPIRED -> Code.HOLD_EXPIRED;
          case WAITING -> Code.ORDER_WAITING;
        });
  }
}
