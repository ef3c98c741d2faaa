package dev.dibs.race.load;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static java.util.concurrent.CompletableFuture.supplyAsync;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;

class DriverTest {
  private static final Lane.Blocking SLOW_REFUSAL =
      checkout -> {
        Thread.sleep(5);
        return false;
      };

  private final Set<String> orders = ConcurrentHashMap.newKeySet();

  @Test
  void sendsEachBuyerOnceAndNeverMoreThanTheNumberInFlight() throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(3);
    AtomicInteger open = new AtomicInteger();
    AtomicInteger mostOpen = new AtomicInteger();
    Lane.Async lane =
        (checkout, reply) -> {
          mostOpen.accumulateAndGet(open.incrementAndGet(), Math::max);
          reply.follow(
              supplyAsync(open::decrementAndGet, threads), left -> orders.add(checkout.orderId()));
        };
    Driver driver = driver(lane, 19_990, orders::size);

    Result result = driver.run(Load.ofBuyers(16, 20_000));
    threads.shutdown();

    assertThat(result.answers()).isEqualTo(20_000);
    assertThat(mostOpen.get()).isBetween(1, 16);
    assertThat(driver.verify()).isEqualTo(new Driver.Totals(20_000, 10, 0));
  }

  @Test
  void repliesOnTheCallingThreadDoNotGrowTheStack() throws Exception {
    Lane.Async lane = (checkout, reply) -> reply.follow(completedFuture(false), bought -> bought);

    Result result = driver(lane, 0, () -> 0).run(Load.ofBuyers(1, 200_000));

    assertThat(result.answers()).isEqualTo(200_000);
    assertThat(result.bought()).isZero();
  }

  @Test
  void aTimedRunEndsAndMeasuresEachWait() throws Exception {
    Result result = driver(SLOW_REFUSAL, 0, () -> 0).run(Load.ofTime(2, Duration.ofMillis(200)));

    assertThat(result.p50Millis()).isBetween(4.9, result.p99Millis());
    assertThat(result.answersPerSecond()).isBetween(1.0, 400.0);
  }

  @Test
  void timeSpentInLineCountsAsLatency() throws Exception {
    Result result = driver(SLOW_REFUSAL, 0, () -> 0).run(Load.ofBuyers(2, 60).withCrowd(20));

    assertThat(result.answers()).isEqualTo(60);
    assertThat(result.p50Millis()).isGreaterThan(9 * 5);
  }

  @Test
  void aSaleThatWasPromisedButNotStoredIsCaught() throws Exception {
    Driver driver = driver((Lane.Blocking) checkout -> true, 100, () -> 9);
    driver.run(Load.ofBuyers(4, 10));

    assertThatThrownBy(driver::verify)
        .hasMessage("shop promised its buyers 10 units but stored sales of 9");
  }

  @Test
  void aFailedCheckoutEndsTheRun() throws Exception {
    Lane.Async lane =
        (checkout, reply) -> reply.follow(failedFuture(new IOException("disk full")), any -> true);
    Driver driver = driver(lane, 100, () -> 0);

    assertThatThrownBy(() -> driver.run(Load.ofBuyers(4, Long.MAX_VALUE)))
        .hasMessage("A checkout failed: disk full");
  }

  private static Driver driver(Lane lane, long stock, LongSupplier sold) throws Exception {
    Contender contender =
        new Contender() {
          @Override
          public List<Lane> lanes(int inFlight) {
            return Collections.nCopies(inFlight, lane);
          }

          @Override
          public List<Long> unitsSold() {
            return List.of(sold.getAsLong());
          }
        };
    Entrant entrant = new Entrant("shop", Entrant.Kind.SOUND, (sale, cleanup) -> contender);
    return new Driver(entrant, new Sale(1, stock, 1), new Cleanup());
  }
}
