package dev.dibs.benchmarks.rows;

import dev.dibs.Actions;
import dev.dibs.Dibs;
import dev.dibs.NewOrder;
import dev.dibs.Outcome;
import dev.dibs.benchmarks.harness.Bench;
import dev.dibs.benchmarks.harness.Figure;
import dev.dibs.benchmarks.harness.Row;
import dev.dibs.race.DibsWork;
import dev.dibs.race.ScratchStores;
import dev.dibs.race.load.Checkout;
import dev.dibs.race.load.Cleanup;
import dev.dibs.race.load.Disk;
import dev.dibs.store.Store;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;

/** A wave of abandoned carts, swept by Dibs's own background work. */
final class Expiry implements Row {
  private static final int HOLDS = 100_000;
  private static final String SKU = "item";
  private static final Duration TIME_TO_PLACE = Duration.ofSeconds(8);
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  @Override
  public String title() {
    return "100,000 holds that expire together";
  }

  @Override
  public void run(Bench bench) throws Exception {
    double[] postgres = new double[bench.rounds()];
    double[] embedded = new double[bench.rounds()];
    for (int round = 0; round < bench.rounds(); round++) {
      try (Cleanup cleanup = new Cleanup()) {
        postgres[round] = secondsToFree(ScratchStores.postgres(bench.database(), cleanup).build());
        embedded[round] = secondsToFree(ScratchStores.embedded(Disk.temporary(), cleanup));
      }
    }
    bench.score().atMost("PostgreSQL: seconds until all are on sale", Figure.median(postgres), 5);
    bench.score().atMost("embedded: seconds until all are on sale", Figure.median(embedded), 5);
  }

  private static double secondsToFree(Store store) throws InterruptedException {
    try (Dibs dibs = Dibs.builder(store).build()) {
      dibs.stock().create(SKU, HOLDS).orThrow();
      Instant deadline = Instant.now().plus(TIME_TO_PLACE);
      for (int placed = 0; placed < HOLDS; placed += DibsWork.AT_ONCE) {
        placeHolds(dibs, Duration.between(Instant.now(), deadline));
      }
      Thread.sleep(Math.max(0, Duration.between(Instant.now(), deadline).toMillis()));
      while (dibs.stock().get(SKU).orThrow().available() < HOLDS) {
        if (Instant.now().isAfter(deadline.plus(PATIENCE))) {
          throw new IllegalStateException("Some holds never came back on sale");
        }
        Thread.sleep(20);
      }
      return Duration.between(deadline, Instant.now()).toMillis() / 1e3;
    }
  }

  private static void placeHolds(Dibs dibs, Duration hold) {
    if (hold.compareTo(Duration.ofSeconds(1)) < 0) {
      throw new IllegalStateException("This machine placed the holds too slowly to line them up");
    }
    dibs.batch(
            Stream.generate(() -> NewOrder.withId(Checkout.freshId()).line(SKU, 1).holdFor(hold))
                .limit(DibsWork.AT_ONCE)
                .map(Actions.orders()::place)
                .toList())
        .forEach(Outcome::orThrow);
  }
}
