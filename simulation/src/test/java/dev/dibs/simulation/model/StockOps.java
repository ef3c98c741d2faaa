package dev.dibs.simulation.model;

import dev.dibs.Action;
import dev.dibs.Actions;
import dev.dibs.Code;
import dev.dibs.Count;
import dev.dibs.HistoryEntry;
import dev.dibs.Item;
import dev.dibs.Reason;
import dev.dibs.Settings;
import dev.dibs.StockCalls;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/** The operations on items. */
public final class StockOps {
  private StockOps() {}

  /** An operation that answers with an item's totals. */
  public interface OnItem extends Op {
    String sku();
  }

  public record Create(String sku, long onHand, Rules.Patch settings) implements OnItem {
    @Override
    public Action<?> action(String key, String ifMatch) {
      return calls(key, ifMatch).create(sku, onHand, settings.settings());
    }

    @Override
    public Answer apply(Turn turn) {
      Rules rules = Rules.DEFAULT.patched(turn, settings);
      Kit.checkParts(turn, Thing.item(sku), rules);
      turn.refuseIf(Shelf.find(turn, sku) != null, Code.ALREADY_EXISTS);
      Shelf.Counted counted = new Shelf.Counted(null, 1, turn.now(), List.of());
      Shelf shelf =
          new Shelf(sku, turn.model().history(sku).size(), turn.newLife(), counted, rules);
      return Answer.created(change(turn, shelf, shelf, "created", null, onHand));
    }
  }

  public record GetItem(String sku) implements OnItem, Op.Read {
    @Override
    public Action<?> action(String key, String ifMatch) {
      return Actions.stock().get(sku);
    }

    @Override
    public Answer apply(Turn turn) {
      return Answer.unchanged(existing(turn, sku).view(turn));
    }
  }

  public record UpdateItem(String sku, Rules.Patch settings) implements OnItem {
    @Override
    public Action<?> action(String key, String ifMatch) {
      return calls(key, ifMatch).update(sku, settings.settings());
    }

    @Override
    public Answer apply(Turn turn) {
      Shelf old = existing(turn, sku);
      Rules rules = old.rules().patched(turn, settings);
      Kit.checkParts(turn, Thing.item(sku), rules);
      boolean forbidden = rules.number(Settings.Name.BACKORDER_LIMIT, 0) > 0 || !rules.tracked();
      turn.object(forbidden && !Site.all(turn, sku).isEmpty(), Code.INVALID_REQUEST);
      turn.proceed();
      Shelf shelf = new Shelf(sku, old.born(), old.life(), old.counted(), rules);
      return shelf.equals(old)
          ? Answer.unchanged(old.view(turn))
          : Answer.changed(change(turn, old, shelf, "updated", null, 0));
    }
  }

  public record DeleteItem(String sku) implements OnItem {
    @Override
    public Action<?> action(String key, String ifMatch) {
      return calls(key, ifMatch).delete(sku);
    }

    @Override
    public Answer apply(Turn turn) {
      Shelf shelf = existing(turn, sku);
      Shelf.Figures figures = shelf.figures(turn);
      turn.object(Kit.isPart(turn, Thing.item(sku)), Code.IN_USE);
      turn.refuseIf(figures.held() + figures.committed() > 0, Code.IN_USE);
      View last = shelf.view(turn);
      shelf.awaitOpening(turn, Rules.DEFAULT);
      turn.put(Model.Sort.SITES, sku, null);
      shelf.log(turn, figures, "deleted", null, null, -figures.onHand(), Map.of());
      turn.put(Model.Sort.ITEM, sku, null);
      return Answer.changed(last);
    }
  }

  public record Adjust(String sku, long delta, String reason, String location, boolean freeOnly)
      implements OnItem {
    public Adjust(String sku, long delta, String reason) {
      this(sku, delta, reason, null, false);
    }

    @Override
    public Action<?> action(String key, String ifMatch) {
      if (freeOnly) {
        return calls(key, ifMatch).adjustFree(sku, location, delta, reason);
      }
      return location == null
          ? calls(key, ifMatch).adjust(sku, delta, reason)
          : calls(key, ifMatch).adjustAt(sku, location, delta, reason);
    }

    @Override
    public Answer apply(Turn turn) {
      Shelf shelf = existing(turn, sku);
      String place = Site.meant(turn, sku, location);
      Shelf.Figures figures = shelf.figures(turn);
      boolean located = !figures.sites().isEmpty();
      long onHand = figures.onHand();
      long removable = freeOnly ? figures.at(place).free() : figures.at(place).onHand();
      if (removable + delta < 0) {
        turn.object(
            Code.OUT_OF_STOCK,
            new Reason.Shortage(sku, null, -delta, removable, located ? place : null));
      }
      turn.refuseIf(onHand + delta > 1_000_000_000_000_000L, Code.INVALID_REQUEST);
      return Answer.changed(
          located
              ? changeAt(turn, shelf, place, "adjusted", reason, delta)
              : change(turn, shelf, shelf, "adjusted", reason, delta));
    }

    @Override
    public boolean needsKey() {
      return true;
    }
  }

  /**
   * A count. Marks mean nothing to the model, which goes by versions.
   *
   * @param markRead the version that a count's mark was read from; null if it was made up
   */
  public record Recount(String sku, Count count, Tag markRead, String location) implements OnItem {
    public Recount(String sku, Count count) {
      this(sku, count, null, null);
    }

    /** Dibs is not told where a mark was read, so that makes no other request. */
    @Override
    public boolean equals(Object other) {
      return other instanceof Recount that
          && sku.equals(that.sku)
          && count.equals(that.count)
          && Objects.equals(location, that.location);
    }

    @Override
    public int hashCode() {
      return count.hashCode();
    }

    @Override
    public Action<?> action(String key, String ifMatch) {
      return location == null
          ? calls(key, ifMatch).count(sku, count)
          : calls(key, ifMatch).countAt(sku, location, count);
    }

    @Override
    public void validate(Turn turn) {
      turn.object(
          count instanceof Count.Tagged && turn.ifMatch == null, Code.PRECONDITION_REQUIRED);
    }

    @Override
    public Answer apply(Turn turn) {
      Shelf old = existing(turn, sku);
      String place = Site.meant(turn, sku, location);
      Site site = Site.all(turn, sku).get(place);
      Shelf.Counted before = site == null ? old.counted() : site.counted();
      ToLongFunction<Predicate<HistoryEntry>> moved =
          site == null ? which -> old.moved(turn, which) : site::moved;
      boolean placed = count instanceof Count.AtMark || count instanceof Count.AsOf;
      if (placed && count.equals(before.latest())) {
        return Answer.unchanged(old.view(turn));
      }
      long now = turn.now();
      long since = 0;
      long earliest = now;
      List<Long> ahead = new ArrayList<>(before.ahead());
      if (count instanceof Count.AtMark) {
        turn.refuseIf(
            markRead == null
                || !markRead.life().equals(old.life())
                || markRead.version() < before.version(),
            Code.STALE_COUNT);
        since = moved.applyAsLong(entry -> entry.version() > markRead.version());
      } else if (count instanceof Count.AsOf asOf) {
        long time = asOf.time().toEpochMilli();
        turn.refuseIf(time < before.earliest() || ahead.contains(time), Code.STALE_COUNT);
        if (time > now) {
          turn.refuseIf(ahead.stream().anyMatch(other -> other > time), Code.STALE_COUNT);
          earliest = ahead.stream().map(other -> other + 1).reduce(now, Math::max);
          ahead.add(time);
        } else {
          since = time == now ? 0 : moved.applyAsLong(entry -> entry.at().toEpochMilli() > time);
          earliest = time + 1;
        }
      }
      Shelf.Figures figures = old.figures(turn);
      long delta = Math.max(0, count.onHand() + since) - figures.at(place).onHand();
      Shelf.Counted counted =
          new Shelf.Counted(
              count, figures.version() + 1, Math.max(earliest, before.earliest()), ahead);
      if (site != null) {
        Site.put(turn, sku, place, new Site(site.setting(), counted, site.moves()));
        return Answer.changed(changeAt(turn, old, place, "counted", null, delta));
      }
      Shelf shelf = new Shelf(sku, old.born(), old.life(), counted, old.rules());
      return Answer.changed(change(turn, old, shelf, "counted", null, delta));
    }
  }

  static StockCalls<Action<Item>> calls(String key, String ifMatch) {
    return Actions.stock().idempotencyKey(key).ifMatch(ifMatch);
  }

  static Shelf existing(Turn turn, String sku) {
    Shelf shelf = Shelf.find(turn, sku);
    turn.refuseIf(shelf == null, Code.NOT_FOUND);
    turn.checkTag(shelf.life(), shelf.history(turn).size());
    turn.proceed();
    return shelf;
  }

  private static View change(
      Turn turn, Shelf old, Shelf shelf, String type, String reason, long delta) {
    old.awaitOpening(turn, shelf.rules());
    turn.put(Model.Sort.ITEM, shelf.sku(), shelf);
    shelf.log(turn, old.figures(turn), type, null, reason, delta, Map.of());
    return shelf.view(turn);
  }

  private static View changeAt(
      Turn turn, Shelf shelf, String place, String type, String reason, long delta) {
    shelf.awaitOpening(turn, shelf.rules());
    shelf.log(turn, shelf.figures(turn), type, null, reason, delta, Map.of(place, delta));
    return shelf.view(turn);
  }
}
