package dev.dibs.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.AsyncOperations;
import dev.dibs.NewOrder;
import dev.dibs.Outcome;
import dev.dibs.store.Budget;
import dev.dibs.store.Loading;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A slow store with a small budget, whose queue is longer than a call may wait. */
class OverloadTest {
  private static final long SECOND = 1_000 * Timeline.MILLI;

  @Test
  void farTooManyCallsLeaveMostOfThePeakRate() {
    long peak = soldInThreeSeconds(Duration.ofMinutes(1));

    assertThat(soldInThreeSeconds(Duration.ofSeconds(1))).isGreaterThan(peak * 9 / 10);
  }

  /** One run strays by up to a tenth with its seed, so this adds up three. */
  private static long soldInThreeSeconds(Duration timeout) {
    return IntStream.rangeClosed(1, 3).mapToLong(seed -> soldInThreeSeconds(timeout, seed)).sum();
  }

  private static long soldInThreeSeconds(Duration timeout, int seed) {
    Budget small = new Budget(25, 4 << 20, 400_000);
    Setup setup =
        new Setup(
            1,
            List.of(Loading.FRESH),
            false,
            false,
            small,
            3,
            true,
            32_768,
            timeout,
            40 * Timeline.MILLI,
            0,
            false,
            0);
    World world = new World(new Dice(seed), setup, new Tally());
    world.weather.clear();
    List<CompletableFuture<? extends Outcome<?>>> answers = new ArrayList<>();
    world.timeline.run(
        () -> {
          AsyncOperations dibs = new Node(world, "node").dibs.async();
          answers.add(dibs.stock().create("hot", 1_000_000));
          for (int order = 0; world.timeline.now() < 3 * SECOND; order++) {
            answers.add(dibs.orders().place(NewOrder.withId("o" + order).line("hot", 1)));
            world.timeline.sleep(SECOND / 1_800);
          }
        });
    return answers.stream().filter(answer -> answer.isDone() && answer.join().isDone()).count();
  }
}
