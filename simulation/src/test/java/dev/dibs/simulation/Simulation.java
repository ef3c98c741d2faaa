package dev.dibs.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Code;
import dev.dibs.Done;
import dev.dibs.Event;
import dev.dibs.EventPage;
import dev.dibs.HistoryEntry;
import dev.dibs.Paging;
import dev.dibs.internal.pools.PoolState;
import dev.dibs.internal.stock.ItemState;
import dev.dibs.simulation.model.Change;
import dev.dibs.simulation.model.Model;
import dev.dibs.simulation.model.Request;
import dev.dibs.store.Budget;
import dev.dibs.store.Key;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/**
 * One run: callers on several instances in bad weather, then in calm, then the checks. All that
 * happens follows from the seed.
 */
final class Simulation {
  private static final int REQUESTS_IN_STORM = 140;
  private static final int REQUESTS_IN_CALM = 15;
  private static final long MILLI = Timeline.MILLI;

  private final World world;
  private final Timeline timeline;
  private final Dice dice;
  private final Workload workload;
  private final List<Node> nodes = new ArrayList<>();
  private final Callers callers;
  private final List<Event> feed = new ArrayList<>();
  private final Map<String, List<HistoryEntry>> histories = new TreeMap<>();
  private String cursor;
  private int started;

  Simulation(long seed, Tally tally) {
    this.dice = new Dice(seed);
    this.world = new World(dice, Setup.roll(dice), tally);
    this.timeline = world.timeline;
    this.workload = new Workload(dice, world::millis, world.setup.budget().actions() >= 40);
    this.callers = new Callers(world, workload, nodes);
  }

  /** Runs and checks, or throws an {@link AssertionError} that names the check which failed. */
  void run() {
    timeline.run(this::script);
    checkFeed();
    Model model = new SerialOrder(callers.calls, world.commits, feed, world.setup.joins()).find();
    assertThat(model.holds()).as("expiry: holds that were never ended").isEmpty();
    histories.forEach(new Histories(world, model, feed)::check);
  }

  /** Returns all that callers saw, and when. */
  String trace() {
    return callers.calls + "\n" + feed;
  }

  private void script() {
    while (nodes.size() < world.setup.instances()) {
      nodes.add(startNode());
    }
    callers.call(workload.opening(), () -> {});
    timeline.sleep(20 * MILLI);
    if (world.setup.locks() && world.setup.budget().equals(Budget.AMPLE) && dice.percent(50)) {
      long within = dice.oneOf(3, 15, 100) * MILLI;
      for (int i = 0; i < 4; i++) {
        timeline.after(dice.between(1, within), () -> callers.call(workload.crowd(), () -> {}));
      }
    }
    callers.start(dice.oneOf(2, 6, 16, 30), REQUESTS_IN_STORM);
    if (world.setup.locks() && nodes.size() > 1 && dice.percent(60)) {
      new Merchant(callers, world).start();
    }
    long end = timeline.now() + 4_000 * MILLI;
    while (callers.requestsLeft > 0 && timeline.now() < end && !timeline.stopping()) {
      timeline.sleep(dice.between(1, 40 * MILLI));
      strike();
      readFeed(1 + dice.below(12));
    }
    callers.requestsLeft = 0;
    world.weather.clear();
    // Long enough for what hangs, is locked or is cut off to come back.
    timeline.sleep(2 * Weather.LONGEST);
    callers.awaitAnswers();

    callers.calm = true;
    callers.start(3, REQUESTS_IN_CALM);
    callers.awaitAnswers();
    takeInventory();
  }

  private Node startNode() {
    return new Node(world, "node " + ++started);
  }

  private void strike() {
    Weather weather = world.weather;
    long longest = dice.oneOf(30 * MILLI, 200 * MILLI, Weather.LONGEST);
    if (weather.strikes(Weather.Fault.CRASH)) {
      int victim = dice.below(nodes.size());
      nodes.get(victim).crash();
      nodes.set(victim, startNode());
    }
    if (weather.strikes(Weather.Fault.OUTAGE)) {
      dice.pick(nodes).cutOffFor(dice.between(1, longest));
    }
    if (weather.strikes(Weather.Fault.CLOCK_JUMP)) {
      // A note is filed when it is settled, which the model can ignore while time runs forwards.
      world.moveClock(dice.between(world.setup.joins() ? 0 : -300, dice.oneOf(300, 3_000)));
    }
    if (world.setup.locks() && weather.strikes(Weather.Fault.FOREIGN_LOCK)) {
      Transaction stranger = new Transaction(world);
      Key key =
          dice.percent(70)
              ? Key.of(ItemState.KIND, dice.pick(Workload.SKUS))
              : Key.of(PoolState.KIND, dice.pick(Workload.POOLS));
      if (world.locks.take(stranger, key, LockTable.Mode.WRITE, 0)) {
        timeline.after(dice.between(1, longest), stranger::end);
      }
    }
  }

  /** Reads on through any instance, as a consumer with a stored cursor does. */
  private void readFeed(int limit) {
    Node node = dice.pick(nodes);
    String from = cursor;
    callers.onAnswer(
        node,
        node.dibs.events().readAsync(new Paging(from, limit)),
        outcome -> {
          if (outcome instanceof Done<EventPage> page && Objects.equals(from, cursor)) {
            feed.addAll(page.value().events());
            cursor = page.value().next();
          }
        });
  }

  private void takeInventory() {
    List<Request> reads = workload.inventory();
    for (int from = 0; from < reads.size(); from += 20) {
      callers.call(reads.subList(from, Math.min(reads.size(), from + 20)), () -> {});
      callers.awaitAnswers();
    }
    // With the clock far ahead, the last sweeps leave nothing that could change later.
    world.moveClock(Duration.ofHours(1).toMillis());
    // A sweeper may stand back for a round, and then take a second to review what lies behind it.
    timeline.sleep(2_500 * MILLI);
    // A slower one may still commit while the lists are read.
    for (int landed = -1; landed < world.commits.size() && !timeline.stopping(); ) {
      landed = world.commits.size();
      readLists();
    }
  }

  private void readLists() {
    Node node = dice.pick(nodes);
    for (String sku : Workload.SKUS) {
      callers.onAnswer(
          node,
          node.dibs.async().stock().history(sku, Paging.first(1_000)),
          outcome ->
              histories.put(
                  sku, outcome.code() == Code.NOT_FOUND ? List.of() : outcome.orThrow().values()));
    }
    readFeed(1_000);
    timeline.sleep(Callers.SLACK);
  }

  /**
   * Checks what the feed must show without the model: every event once, and no unit given twice.
   */
  private void checkFeed() {
    assertThat(histories).as("history: lists that were read").hasSameSizeAs(Workload.SKUS);
    assertThat(feed.size())
        .as("feed: events read")
        .isEqualTo(
            world.commits.stream().mapToInt(landed -> landed.commit().events().count()).sum());
    Map<String, String> owners = new HashMap<>();
    Set<String> soldOut = new HashSet<>();
    for (Event event : feed) {
      if (event.type().equals("pool.sold_out") || event.type().equals("pool.back_in_stock")) {
        String pool = event.subject();
        assertThat(event.type().endsWith("out") ? soldOut.add(pool) : soldOut.remove(pool))
            .as("feed: whether %s is news", event)
            .isTrue();
      }
      if (event.type().equals("pool.deleted")) {
        soldOut.remove(event.subject());
        owners.keySet().removeIf(unit -> unit.startsWith(event.subject() + "/"));
      }
      for (Map<?, ?> movement : Change.movementsOf(event)) {
        String pool = movement.get("pool") + "/";
        Change.units(movement, "freed").forEach(unit -> owners.remove(pool + unit));
        if (event.type().equals("order.returned")) {
          Change.units(movement, "used").forEach(unit -> owners.remove(pool + unit));
        }
        for (String unit : Change.units(movement, "taken")) {
          assertThat(owners.put(pool + unit, event.subject()))
              .as("sold twice: the owner before %s", event)
              .isNull();
        }
      }
    }
  }
}
