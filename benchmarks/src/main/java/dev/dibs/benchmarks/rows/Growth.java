package dev.dibs.benchmarks.rows;

import dev.dibs.benchmarks.harness.Bench;
import dev.dibs.benchmarks.harness.Figure;
import dev.dibs.benchmarks.harness.Row;
import dev.dibs.race.DibsShop;
import dev.dibs.race.load.Cleanup;
import dev.dibs.race.load.Disk;
import dev.dibs.race.load.Driver;
import dev.dibs.race.load.Entrant;
import dev.dibs.race.load.Load;
import java.util.List;
import java.util.OptionalDouble;

/** Whether the hot item slows down as orders pile up. */
final class Growth implements Row {
  private static final long MILLION = 1_000_000;

  @Override
  public String title() {
    return "one hot item with 1 million and 10 million orders stored";
  }

  @Override
  public void run(Bench bench) throws Exception {
    grow(bench, "PostgreSQL", DibsShop.postgres(bench.database()));
    grow(bench, "embedded", DibsShop.embedded(Disk.temporary()));
  }

  private static void grow(Bench bench, String store, Entrant dibs) throws Exception {
    try (Cleanup cleanup = new Cleanup()) {
      Driver driver = new Driver(dibs, Sales.HOT_ITEM, cleanup);
      Figure small = measure(bench, driver, dibs.named(store + ", from 1 million"), MILLION);
      Figure large = measure(bench, driver, dibs.named(store + ", from 10 million"), 10 * MILLION);
      bench.print(List.of(small, large));
      OptionalDouble kept = OptionalDouble.of(large.rate() / small.rate());
      bench.score().atLeast(store + ": 10 million / 1 million", kept, 0.7);
    }
  }

  private static Figure measure(Bench bench, Driver driver, Entrant dibs, long stored)
      throws Exception {
    driver.run(Load.ofBuyers(bench.inFlight(), stored - driver.verify().sold()));
    return bench.roundsOn(driver, bench.dibs(dibs, Sales.HOT_ITEM));
  }
}
