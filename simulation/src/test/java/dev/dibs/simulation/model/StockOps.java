package dev.dibs.simulation.model;

import dev.dibs.Action;
import dev.dibs.Actions;
import dev.dibs.Code;
import dev.dibs.Count;
import dev.dibs.Item;
import dev.dibs.Reason;
import dev.dibs.StockCalls;

/** The operations on items. */
public final class StockOps {
  private StockOps() {}

  public record Create(String sku, long onHand, Rules.Patch settings) implements Op {
    @Override
    public Action<?> action(String key, String ifMatch) {
      return calls(key, ifMatch).create(sku, onHand, settings.settings());
    }

    @Override
    public Answer apply(Turn turn) {
      Rules rules = Rules.DEFAULT.patched(turn, settings);
      turn.refuseIf(Shelf.find(turn, sku) != null, Code.ALREADY_EXISTS);
      Shelf shelf = new Shelf(sku, turn.model().history(sku).size(), turn.newLife(), 0, rules);
      return Answer.created(change(turn, shelf, shelf, "created", null, onHand));
    }
  }

  public record GetItem(String sku) implements Op.Read {
    @Override
    public Action<?> action(String key, String ifMatch) {
      return Actions.stock().get(sku);
    }

    @Override
    public Answer apply(Turn turn) {
      return Answer.unchanged(existing(turn, sku).view(turn));
    }
  }

  public record UpdateItem(String sku, Rules.Patch settings) implements Op {
    @Override
    public Action<?> action(String key, String ifMatch) {
      return calls(key, ifMatch).update(sku, settings.settings());
    }

    @Override
    public Answer apply(Turn turn) {
      Shelf old = existing(turn, sku);
      Rules rules = old.rules().patched(turn, settings);
      turn.proceed();
      Shelf shelf = new Shelf(sku, old.born(), old.life(), old.countedAt(), rules);
      return shelf.equals(old)
          ? Answer.unchanged(old.view(turn))
          : Answer.changed(change(turn, old, shelf, "updated", null, 0));
    }
  }

  public record DeleteItem(String sku) implements Op {
    @Override
    public Action<?> action(String key, String ifMatch) {
      return calls(key, ifMatch).delete(sku);
    }

    @Override
    public Answer apply(Turn turn) {
      Shelf shelf = existing(turn, sku);
      Shelf.Figures figures = shelf.figures(turn);
      turn.refuseIf(figures.held() + figures.committed() > 0, Code.IN_USE);
      View last = shelf.view(turn);
      shelf.log(turn, figures, "deleted", null, null, -figures.onHand());
      turn.put(Model.Sort.ITEM, sku, null);
      return Answer.changed(last);
    }
  }

  public record Adjust(String sku, long delta, String reason) implements Op {
    @Override
    public Action<?> action(String key, String ifMatch) {
      return calls(key, ifMatch).adjust(sku, delta, reason);
    }

    @Override
    public Answer apply(Turn turn) {
      Shelf shelf = existing(turn, sku);
      long onHand = shelf.figures(turn).onHand();
      if (onHand + delta < 0) {
        turn.object(Code.OUT_OF_STOCK, new Reason.Shortage(sku, null, -delta, onHand));
      }
      turn.refuseIf(onHand + delta > 1_000_000_000_000_000L, Code.INVALID_REQUEST);
      return Answer.changed(change(turn, shelf, shelf, "adjusted", reason, delta));
    }

    @Override
    public boolean needsKey() {
      return true;
    }
  }

  public record Recount(String sku, Count count) implements Op {
    @Override
    public Action<?> action(String key, String ifMatch) {
      return calls(key, ifMatch).count(sku, count);
    }

    @Override
    public void validate(Turn turn) {
      turn.object(
          count instanceof Count.Tagged && turn.ifMatch == null, Code.PRECONDITION_REQUIRED);
    }

    @Override
    public Answer apply(Turn turn) {
      Shelf old = existing(turn, sku);
      long mark = old.markAt(turn, Long.MAX_VALUE);
      long markThen = mark;
      long countedAt = old.timeOfChange(turn);
      if (count instanceof Count.AtMark atMark) {
        markThen = atMark.mark();
        turn.refuseIf(!old.markHasPassed(turn, markThen), Code.STALE_COUNT);
        countedAt = old.countedAt();
      } else if (count instanceof Count.AsOf asOf) {
        long time = asOf.time().toEpochMilli();
        turn.refuseIf(time < old.countedAt(), Code.STALE_COUNT);
        markThen = old.markAt(turn, time);
        countedAt = Math.min(time, countedAt);
      }
      long delta = Math.max(0, count.onHand() + mark - markThen) - old.figures(turn).onHand();
      if (delta == 0 && count instanceof Count.AtMark) {
        return Answer.unchanged(old.view(turn));
      }
      Shelf shelf = new Shelf(sku, old.born(), old.life(), countedAt, old.rules());
      return Answer.changed(change(turn, old, shelf, "counted", null, delta));
    }
  }

  private static StockCalls<Action<Item>> calls(String key, String ifMatch) {
    return Actions.stock().idempotencyKey(key).ifMatch(ifMatch);
  }

  private static Shelf existing(Turn turn, String sku) {
    Shelf shelf = Shelf.find(turn, sku);
    turn.refuseIf(shelf == null, Code.NOT_FOUND);
    turn.checkTag(shelf.life(), shelf.history(turn).size());
    turn.proceed();
    return shelf;
  }

  private static View change(
      Turn turn, Shelf old, Shelf shelf, String type, String reason, long delta) {
    turn.put(Model.Sort.ITEM, shelf.sku(), shelf);
    shelf.log(turn, old.figures(turn), type, null, reason, delta);
    return shelf.view(turn);
  }
}
