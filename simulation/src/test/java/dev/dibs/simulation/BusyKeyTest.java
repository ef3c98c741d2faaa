package dev.dibs.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.AsyncOperations;
import dev.dibs.NewOrder;
import dev.dibs.Outcome;
import dev.dibs.internal.stock.ItemState;
import dev.dibs.store.Budget;
import dev.dibs.store.Loading;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** An engine with room for one batch of one call, and an item that a stranger has locked. */
class BusyKeyTest {
  private static final long MILLI = Timeline.MILLI;
  private static final int QUEUE = 40;

  private final World world =
      new World(
          new Dice(1),
          new Setup(
              1,
              List.of(Loading.ADAPTIVE),
              true,
              true,
              Budget.AMPLE,
              1,
              false,
              32_768,
              Duration.ofSeconds(30),
              MILLI,
              0,
              false,
              0),
          new Tally());
  private final Transaction stranger = new Transaction(world);
  private final List<CompletableFuture<? extends Outcome<?>>> sales = new ArrayList<>();
  private AsyncOperations dibs;
  private CompletableFuture<? extends Outcome<?>> waiter;

  /** The last in the queue may be the reservation that the key's holder waits for. */
  @Test
  void theWholeQueueGoesBetweenTwoWaitsForTheKey() {
    world.timeline.run(
        () -> {
          startWaiting();
          sellOthers(QUEUE);
          world.timeline.sleep(2_000 * MILLI);

          assertThat(sales).hasSize(QUEUE).allMatch(BusyKeyTest::sold);
          assertThat(waiter).isNotDone();
        });
  }

  @Test
  void aWaiterGetsItsTurnThoughTheQueueNeverEmpties() {
    world.timeline.run(
        () -> {
          startWaiting();
          for (int millis = 0; millis < 2_000; millis++) {
            sellOthers(QUEUE - sales.stream().filter(sale -> !sale.isDone()).count());
            world.timeline.sleep(MILLI);
            if (millis == 1_000) {
              stranger.end();
            }
          }

          assertThat(waiter).matches(BusyKeyTest::sold);
        });
  }

  private void startWaiting() {
    world.weather.clear();
    dibs = new Node(world, "node").dibs.async();
    sales.add(dibs.stock().create("busy", 1));
    sales.add(dibs.stock().create("other", 1_000_000));
    world.timeline.sleep(100 * MILLI);
    sales.clear();
    stranger.take(ItemState.key("busy"), LockTable.Mode.WRITE, 0, List.of());
    waiter = dibs.orders().place(NewOrder.withId("waiter").line("busy", 1));
    world.timeline.sleep(500 * MILLI);
  }

  private void sellOthers(long count) {
    for (int i = 0; i < count; i++) {
      sales.add(dibs.orders().place(NewOrder.withId("o" + sales.size()).line("other", 1)));
    }
  }

  private static boolean sold(CompletableFuture<? extends Outcome<?>> answer) {
    return answer.isDone() && answer.join().isDone();
  }
}
