package dev.dibs.simulation;

import dev.dibs.Settings;
import dev.dibs.simulation.model.Amount;
import dev.dibs.simulation.model.Fulfil;
import dev.dibs.simulation.model.Op;
import dev.dibs.simulation.model.OrderOps;
import dev.dibs.simulation.model.PoolOps;
import dev.dibs.simulation.model.Request;
import dev.dibs.simulation.model.Rules;
import dev.dibs.simulation.model.StockOps;
import dev.dibs.simulation.model.Thing;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;

/**
 * A caller who changes an item or a pool in a way that its totals do not show, and then buys from
 * it. The instance that gets the sale often has the thing cached as it was. Random requests rarely
 * do this: an item can be deleted only while nothing of it is promised.
 */
final class Merchant {
  private static final String NAME = "sample";
  private static final int ROUNDS = 7;

  private final Callers callers;
  private final World world;
  private final Queue<Request> script = new ArrayDeque<>();

  Merchant(Callers callers, World world) {
    this.callers = callers;
    this.world = world;
  }

  /** Makes its calls one after another, until the faults are over. */
  void start() {
    Op create = new StockOps.Create(NAME, 9, Rules.Patch.NONE);
    add(create);
    add(new PoolOps.AddUnits(NAME, new TreeSet<>(Set.of("a", "b", "c")), Rules.Patch.NONE));
    boolean ofItem = world.dice.percent(50);
    // The others buy from this one too, so its settings change under their open transactions.
    String pool = world.setup.joins() ? Workload.POOLS.get(1) : NAME;
    Thing thing = ofItem ? Thing.item(NAME) : Thing.pool(pool);
    boolean recreates = ofItem && world.dice.percent(50);
    Settings.Name setting = world.dice.oneOf(Settings.Name.PAUSED, Settings.Name.PER_BUYER_LIMIT);
    Object forbidding = setting == Settings.Name.PAUSED ? (Object) true : (Object) 1L;
    for (int round = 0; round < ROUNDS; round++) {
      Rules.Patch patch =
          new Rules.Patch(
              Map.of(setting, round % 2 == 0 ? Optional.empty() : Optional.of(forbidding)));
      if (recreates) {
        add(new StockOps.DeleteItem(NAME));
        add(create);
      } else {
        add(ofItem ? new StockOps.UpdateItem(NAME, patch) : new PoolOps.UpdatePool(pool, patch));
      }
      String id = NAME + round;
      add(new OrderOps.Place(id, "ann", Map.of(thing, Amount.of(2)), 0, 0));
      script.add(new Request(new Fulfil(id, Fulfil.Stage.REFUND, null), id, null));
    }
    goOn();
  }

  private void add(Op op) {
    script.add(Request.of(op));
  }

  private void goOn() {
    world.timeline.after(
        1,
        () -> {
          if (!script.isEmpty() && !callers.calm) {
            callers.call(List.of(script.remove()), this::goOn);
          }
        });
  }
}
