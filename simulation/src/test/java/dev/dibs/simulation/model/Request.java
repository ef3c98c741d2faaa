package dev.dibs.simulation.model;

import dev.dibs.Action;
import dev.dibs.Code;
import dev.dibs.Done;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** An operation with its idempotency key and tag, each of which may be null. */
public record Request(Op op, String key, Tag ifMatch) {
  private record Receipt(Request request, Done.Effect effect, List<View> views, long until) {}

  /** How long receipts are kept: briefly, so that runs see them end. */
  public static final Duration RETENTION = Duration.ofSeconds(1);

  public static Request of(Op op) {
    return new Request(op, null, null);
  }

  public Action<?> action() {
    return op.action(key, ifMatch == null ? null : ifMatch.text());
  }

  /**
   * Applies the request to the model of a turn.
   *
   * @param seen the views that Dibs answered with, if any
   */
  public Answer apply(Turn turn, List<View> seen) {
    try {
      return turn.attempt(() -> applyOnce(turn, seen));
    } catch (Objection objection) {
      return Answer.refused(objection);
    }
  }

  private Answer applyOnce(Turn turn, List<View> seen) {
    turn.ifMatch = ifMatch;
    op.validate(turn);
    turn.refuseIf(key == null && op.needsKey(), Code.INVALID_REQUEST);
    boolean keyed = key != null && op.remembered();
    Receipt receipt = keyed ? turn.get(Model.Sort.RECEIPT, key, Receipt.class) : null;
    if (receipt != null && turn.now() < receipt.until) {
      turn.refuseIf(!receipt.request.equals(this), Code.KEY_REUSED);
      List<View> views = receipt.views.stream().map(view -> Forget.replayed(turn, view)).toList();
      return Answer.of(receipt.effect, views, true);
    }
    Answer answer =
        op instanceof Together together ? together.apply(turn, seen) : applyAt(turn, seen, 0);
    if (keyed) {
      long until = turn.now() + RETENTION.toMillis();
      turn.put(Model.Sort.RECEIPT, key, new Receipt(this, answer.effect, answer.views, until));
    }
    return answer;
  }

  Answer applyAt(Turn turn, List<View> seen, int index) {
    turn.ifMatch = ifMatch;
    turn.only = null;
    turn.location = null;
    turn.choices = Map.of();
    turn.seen = index < seen.size() ? seen.get(index) : null;
    return op.apply(turn);
  }

  static void expire(Turn turn, String key) {
    Receipt receipt = turn.get(Model.Sort.RECEIPT, key, Receipt.class);
    if (receipt != null && receipt.until <= turn.now()) {
      turn.put(Model.Sort.RECEIPT, key, null);
    }
  }

  @Override
  public String toString() {
    return op
        + (key == null ? "" : " key " + key)
        + (ifMatch == null ? "" : " if " + ifMatch.text());
  }
}
