package dev.dibs.simulation.model;

import dev.dibs.Action;
import dev.dibs.Actions;
import dev.dibs.Code;
import dev.dibs.Order;
import dev.dibs.Pool;
import dev.dibs.PoolCalls;
import dev.dibs.Unit;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** The operations on pools. */
public final class PoolOps {
  private PoolOps() {}

  public record AddUnits(String pool, Set<String> units, Rules.Patch settings) implements Op {
    @Override
    public Action<?> action(String key, String ifMatch) {
      return calls(key, ifMatch).addUnits(pool, List.copyOf(units), settings.settings());
    }

    @Override
    public Answer apply(Turn turn) {
      Tray found = Tray.find(turn, pool);
      Tray old = found != null ? found : Tray.unborn(turn, pool);
      turn.checkTag(found == null ? "" : old.life(), old.version());
      Rules rules = old.rules().patched(turn, settings);
      Kit.checkParts(turn, Thing.pool(pool), rules);
      turn.refuseIf(found != null && !rules.equals(old.rules()), Code.ALREADY_EXISTS);
      if (old.units().containsAll(units)) {
        return Answer.unchanged(old.view(turn));
      }
      View view = announce(turn, old, old.next(turn, units, Set.of(), rules));
      return found == null ? Answer.created(view) : Answer.changed(view);
    }

    @Override
    public boolean mayBeTooLarge() {
      return true;
    }
  }

  public record RemoveUnits(String pool, Set<String> units) implements Op {
    @Override
    public Action<?> action(String key, String ifMatch) {
      return calls(key, ifMatch).removeUnits(pool, List.copyOf(units));
    }

    @Override
    public Answer apply(Turn turn) {
      Tray old = existing(turn, pool);
      turn.object(!old.units().containsAll(units), Code.NOT_FOUND);
      turn.refuseIf(!Collections.disjoint(old.owners(turn).keySet(), units), Code.IN_USE);
      return Answer.changed(announce(turn, old, old.next(turn, Set.of(), units, old.rules())));
    }
  }

  public record UpdatePool(String pool, Rules.Patch settings) implements Op {
    @Override
    public Action<?> action(String key, String ifMatch) {
      return calls(key, ifMatch).update(pool, settings.settings());
    }

    @Override
    public Answer apply(Turn turn) {
      Tray old = existing(turn, pool);
      Rules rules = old.rules().patched(turn, settings);
      Kit.checkParts(turn, Thing.pool(pool), rules);
      turn.proceed();
      return rules.equals(old.rules())
          ? Answer.unchanged(old.view(turn))
          : Answer.changed(announce(turn, old, old.next(turn, Set.of(), Set.of(), rules)));
    }
  }

  public record DeletePool(String pool) implements Op {
    @Override
    public Action<?> action(String key, String ifMatch) {
      return calls(key, ifMatch).delete(pool);
    }

    @Override
    public Answer apply(Turn turn) {
      Tray tray = existing(turn, pool);
      turn.refuseIf(
          tray.owners(turn).values().stream().anyMatch(order -> order.state() == Order.State.HELD),
          Code.IN_USE);
      View last = tray.view(turn);
      tray.delete(turn);
      turn.announce("pool.deleted", pool, tray.version() + 1, false, List.of(0L, 0L));
      return Answer.changed(last);
    }
  }

  public record GetPool(String pool) implements Op.Read {
    @Override
    public Action<?> action(String key, String ifMatch) {
      return Actions.pools().get(pool);
    }

    @Override
    public Answer apply(Turn turn) {
      return Answer.unchanged(existing(turn, pool).view(turn));
    }
  }

  public record GetUnit(String pool, String unit) implements Op.Read {
    @Override
    public Action<?> action(String key, String ifMatch) {
      return Actions.pools().getUnit(pool, unit);
    }

    @Override
    public Answer apply(Turn turn) {
      Tray tray = existing(turn, pool);
      turn.refuseIf(!tray.units().contains(unit), Code.NOT_FOUND);
      Purchase owner = tray.owners(turn).get(unit);
      if (owner == null) {
        return Answer.unchanged(View.of("", new Unit(pool, unit, Unit.State.FREE, null)));
      }
      Unit.State state = owner.state() == Order.State.HELD ? Unit.State.HELD : Unit.State.SOLD;
      return Answer.unchanged(View.of("", new Unit(pool, unit, state, owner.id())));
    }
  }

  private static PoolCalls<Action<Pool>, Action<Unit>> calls(String key, String ifMatch) {
    return Actions.pools().idempotencyKey(key).ifMatch(ifMatch);
  }

  private static Tray existing(Turn turn, String pool) {
    Tray tray = Tray.find(turn, pool);
    turn.refuseIf(tray == null, Code.NOT_FOUND);
    turn.checkTag(tray.life(), tray.version());
    turn.proceed();
    return tray;
  }

  private static View announce(Turn turn, Tray old, Tray tray) {
    List<Long> totals = List.of((long) tray.units().size(), (long) tray.free(turn).size());
    turn.announce("pool.updated", tray.name(), tray.version(), false, totals);
    tray.announceSince(turn, old.free(turn).size(), false);
    return tray.view(turn);
  }
}
