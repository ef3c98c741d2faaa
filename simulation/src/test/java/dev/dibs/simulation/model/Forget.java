package dev.dibs.simulation.model;

import dev.dibs.Action;
import dev.dibs.Actions;
import dev.dibs.Event;
import dev.dibs.Forgotten;
import dev.dibs.Order;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Forgets a buyer. Dibs may stop early, and may miss an order that an index does not list yet, so
 * the feed tells which of the buyer's orders it reached.
 */
public record Forget(String buyer) implements Op {
  private static final int STATE_IN_VIEW = 2;
  private static final int BUYER_IN_VIEW = 3;

  @Override
  public Action<?> action(String key, String ifMatch) {
    return Actions.forgetBuyer(buyer);
  }

  @Override
  public Answer apply(Turn turn) {
    Forgotten seen = turn.seen == null ? null : (Forgotten) turn.seen.fields().get(0);
    long count = 0;
    while ((seen == null || count < seen.orders()) && forgetNext(turn)) {
      count++;
    }
    View view = View.of("", new Forgotten(count, seen != null && seen.more()));
    return count == 0 ? Answer.unchanged(view) : Answer.changed(view);
  }

  private boolean forgetNext(Turn turn) {
    Event next = turn.nextEvent();
    Purchase order =
        next == null || !next.type().equals("order.anonymized")
            ? null
            : turn.get(Model.Sort.ORDER, next.subject(), Purchase.class);
    if (order == null || !buyer.equals(order.buyer())) {
      return false;
    }
    Map<Thing, Purchase.Claim> claims = new LinkedHashMap<>(order.claims());
    claims.replaceAll(
        (thing, claim) ->
            new Purchase.Claim(claim.born(), false, claim.named(), claim.portion(), claim.kit()));
    if (order.state() == Order.State.EXPIRED) {
      turn.put(Model.Sort.TAG, afterExpiry(order.id(), order.version() + 1), true);
    }
    order.become(turn, "anonymized", order.with(null, order.until()).next(order.state(), claims));
    return true;
  }

  /** Tells whether an order had expired before the forgetting that made its present version. */
  static boolean cameAfterExpiry(Turn turn, Purchase order) {
    return turn.get(Model.Sort.TAG, afterExpiry(order.id(), order.version()), Boolean.class)
        != null;
  }

  private static String afterExpiry(String id, long version) {
    return id + " forgotten at " + version;
  }

  /** Returns a receipt's view as a repeat gets it: an order that had a buyer shows today's. */
  static View replayed(Turn turn, View view) {
    List<Object> fields = new ArrayList<>(view.fields());
    if (fields.size() > BUYER_IN_VIEW
        && fields.get(STATE_IN_VIEW) instanceof Order.State
        && fields.get(BUYER_IN_VIEW) != null) {
      String id = (String) fields.get(0);
      fields.set(BUYER_IN_VIEW, turn.get(Model.Sort.ORDER, id, Purchase.class).buyer());
    }
    return new View(view.life(), fields);
  }

  /** Tells whether any order still has the name. */
  public boolean remainsIn(Model model) {
    return model.purchases().stream().anyMatch(order -> buyer.equals(order.buyer()));
  }

  @Override
  public boolean remembered() {
    return false;
  }
}
