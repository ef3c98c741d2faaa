package dev.dibs.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.AsyncOperations;
import dev.dibs.Code;
import dev.dibs.Done;
import dev.dibs.Event;
import dev.dibs.EventPage;
import dev.dibs.Failed;
import dev.dibs.HistoryEntry;
import dev.dibs.Outcome;
import dev.dibs.Paging;
import dev.dibs.Refused;
import dev.dibs.internal.pools.PoolState;
import dev.dibs.internal.stock.ItemState;
import dev.dibs.simulation.model.Change;
import dev.dibs.simulation.model.Model;
import dev.dibs.simulation.model.OrderOps;
import dev.dibs.simulation.model.Request;
import dev.dibs.simulation.model.Together;
import dev.dibs.store.Budget;
import dev.dibs.store.Key;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * One run: callers on several instances in bad weather, then in calm, then the checks. All that
 * happens follows from the seed.
 */
final class Simulation {
  private static final int REQUESTS_IN_STORM = 140;
  private static final int REQUESTS_IN_CALM = 15;
  private static final long MILLI = Timeline.MILLI;

  /** What ticks and paused threads may add to a call's time. */
  private static final long SLACK = 200 * MILLI;

  private final World world;
  private final Timeline timeline;
  private final Dice dice;
  private final Workload workload;
  private final List<Node> nodes = new ArrayList<>();
  private final List<Call> calls = new ArrayList<>();
  private final List<Event> feed = new ArrayList<>();
  private final Map<String, List<HistoryEntry>> histories = new TreeMap<>();
  private String cursor;
  private int started;
  private int requestsLeft;
  private boolean calm;

  Simulation(long seed, Tally tally) {
    this.dice = new Dice(seed);
    this.world = new World(dice, Setup.roll(dice), tally);
    this.timeline = world.timeline;
    this.workload = new Workload(dice, world::millis);
  }

  /** Runs and checks, or throws an {@link AssertionError} that names the check which failed. */
  void run() {
    timeline.run(this::script);
    checkFeed();
    Model model = new SerialOrder(calls, world.commits, feed).find();
    assertThat(model.holds()).as("expiry: holds that were never ended").isEmpty();
    histories.forEach(
        (sku, history) ->
            // Two lives of a sku can be listed in either order when clocks disagree.
            assertThat(history)
                .as("history: of %s", sku)
                .containsExactlyInAnyOrderElementsOf(model.history(sku)));
  }

  /** Returns all that callers saw, and when. */
  String trace() {
    return calls + "\n" + feed;
  }

  private void script() {
    while (nodes.size() < world.setup.instances()) {
      nodes.add(startNode());
    }
    call(workload.opening(), () -> {});
    timeline.sleep(20 * MILLI);
    if (world.setup.locks() && world.setup.budget().equals(Budget.AMPLE) && dice.percent(50)) {
      long within = dice.oneOf(3, 15, 100) * MILLI;
      for (int i = 0; i < 4; i++) {
        timeline.after(dice.between(1, within), () -> call(workload.crowd(), () -> {}));
      }
    }
    startCallers(dice.oneOf(2, 6, 16, 30), REQUESTS_IN_STORM);
    long end = timeline.now() + 4_000 * MILLI;
    while (requestsLeft > 0 && timeline.now() < end && !timeline.stopping()) {
      timeline.sleep(dice.between(1, 40 * MILLI));
      strike();
      readFeed(1 + dice.below(12));
    }
    requestsLeft = 0;
    world.weather.clear();
    // Long enough for what hangs, is locked or is cut off to come back.
    timeline.sleep(2 * Weather.LONGEST);
    awaitAnswers();

    calm = true;
    startCallers(3, REQUESTS_IN_CALM);
    awaitAnswers();
    takeInventory();
  }

  private Node startNode() {
    return new Node(world, "node " + ++started);
  }

  private void startCallers(int callers, int requests) {
    requestsLeft = requests;
    long thinking = dice.oneOf(1, 10, 60) * MILLI;
    for (int i = 0; i < callers; i++) {
      goOn(thinking);
    }
  }

  /** A caller thinks, calls, and goes on when it has an answer or has given up. */
  private void goOn(long thinking) {
    timeline.after(
        dice.between(1, thinking),
        () -> {
          if (requestsLeft > 0) {
            int size = !calm && dice.percent(8) ? 2 + dice.below(9) : 1;
            requestsLeft -= size;
            call(Stream.generate(this::nextRequest).limit(size).toList(), () -> goOn(thinking));
          }
        });
  }

  private Request nextRequest() {
    Request request = workload.next();
    if (request.op() instanceof OrderOps.Place place
        && calls.stream().noneMatch(call -> places(call.requests, place.id()::equals))
        && world.weather.strikes(Weather.Fault.REJECTED_ORDER)) {
      world.rejectedOrders.add(place.id());
    }
    return request;
  }

  private static boolean places(List<Request> requests, Predicate<String> id) {
    return requests.stream()
        .map(Request::op)
        .anyMatch(
            op ->
                (op instanceof OrderOps.Place place && id.test(place.id()))
                    || (op instanceof Together all && places(all.parts(), id)));
  }

  private void call(List<Request> requests, Runnable then) {
    Call call = new Call(dice.pick(nodes), requests, timeline.moment());
    calls.add(call);
    boolean mustBeDecided = calm || world.setup.patient();
    timeline.after(
        world.setup.timeout().toNanos() + SLACK,
        () -> timeline.expect(!call.pending(), () -> "answers: none in time for " + call));
    timeline.after(
        SLACK,
        () -> {
          if (call.node.down() && call.answeredAt == Long.MAX_VALUE) {
            then.run();
          }
        });
    AsyncOperations dibs = call.node.dibs.async();
    CompletableFuture<? extends List<? extends Outcome<?>>> answer =
        requests.size() == 1
            ? dibs.run(requests.get(0).action()).thenApply(List::of)
            : dibs.batch(requests.stream().map(Request::action).toList());
    onAnswer(
        call.node,
        answer,
        outcomes -> {
          call.answeredAt = timeline.moment();
          call.outcomes = outcomes;
          for (int i = 0; i < requests.size(); i++) {
            checkAnswer(requests.get(i), outcomes.get(i), mustBeDecided);
            workload.learn(outcomes.get(i));
          }
          then.run();
        });
  }

  private <T> void onAnswer(Node node, CompletableFuture<T> future, Consumer<? super T> then) {
    CompletableFuture<?> unused =
        future
            .thenAccept(
                answer -> {
                  if (!node.down()) {
                    then.accept(answer);
                  }
                })
            .whenComplete(
                (nothing, fault) -> timeline.expect(fault == null, () -> "answers: " + fault));
  }

  private void checkAnswer(Request request, Outcome<?> outcome, boolean mustBeDecided) {
    world.tally.count(
        "answer: "
            + (outcome instanceof Refused
                ? "refused"
                : outcome.isDone() ? "done" : outcome.code()));
    if (outcome.code() == Code.INTERNAL_ERROR) {
      timeline.expect(
          places(List.of(request), world.rejectedOrders::contains),
          () -> "bad apple: " + request + " is not at fault, but got " + outcome);
    } else if (SerialOrder.tooLarge(outcome)) {
      timeline.expect(
          request.op().mayBeTooLarge() && !world.setup.budget().equals(Budget.AMPLE),
          () -> "budget: " + request + " has to fit, but got " + outcome);
    } else {
      timeline.expect(
          !mustBeDecided || Call.decided(outcome) || (!calm && queueWasFull(outcome)),
          () -> "progress: it outlasted the faults, but " + request + " got " + outcome);
    }
  }

  private static boolean queueWasFull(Outcome<?> outcome) {
    return outcome instanceof Failed<?> failed
        && failed.message().equals("too many calls are waiting");
  }

  private void strike() {
    Weather weather = world.weather;
    long longest = dice.oneOf(30 * MILLI, 200 * MILLI, Weather.LONGEST);
    if (weather.strikes(Weather.Fault.CRASH)) {
      nodes.remove(dice.below(nodes.size())).crash();
      nodes.add(startNode());
    }
    if (weather.strikes(Weather.Fault.OUTAGE)) {
      dice.pick(nodes).cutOffFor(dice.between(1, longest));
    }
    if (weather.strikes(Weather.Fault.CLOCK_JUMP)) {
      world.moveClock(dice.between(-300, dice.oneOf(300, 3_000)));
    }
    if (world.setup.locks() && weather.strikes(Weather.Fault.FOREIGN_LOCK)) {
      Object stranger = new Object();
      Key key =
          dice.percent(70)
              ? Key.of(ItemState.KIND, dice.pick(Workload.SKUS))
              : Key.of(PoolState.KIND, dice.pick(Workload.POOLS));
      world.lock(List.of(key), stranger);
      timeline.after(dice.between(1, longest), () -> world.unlock(stranger));
    }
  }

  /** Reads on through any instance, as a consumer with a stored cursor does. */
  private void readFeed(int limit) {
    Node node = dice.pick(nodes);
    String from = cursor;
    onAnswer(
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
      call(reads.subList(from, Math.min(reads.size(), from + 20)), () -> {});
      awaitAnswers();
    }
    // With the clock far ahead, the last sweeps leave nothing that could change later.
    world.moveClock(Duration.ofHours(1).toMillis());
    timeline.sleep(1_000 * MILLI);
    Node node = dice.pick(nodes);
    for (String sku : Workload.SKUS) {
      onAnswer(
          node,
          node.dibs.async().stock().history(sku, Paging.first(1_000)),
          outcome ->
              histories.put(
                  sku, outcome.code() == Code.NOT_FOUND ? List.of() : outcome.orThrow().values()));
    }
    readFeed(1_000);
    timeline.sleep(SLACK);
  }

  private void awaitAnswers() {
    while ((requestsLeft > 0 || calls.stream().anyMatch(Call::pending)) && !timeline.stopping()) {
      timeline.sleep(10 * MILLI);
    }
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
    for (Event event : feed) {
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
