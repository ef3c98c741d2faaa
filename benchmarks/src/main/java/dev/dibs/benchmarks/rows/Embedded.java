package dev.dibs.benchmarks.rows;

import dev.dibs.benchmarks.contenders.RedisShop;
import dev.dibs.benchmarks.harness.Bench;
import dev.dibs.benchmarks.harness.Entry;
import dev.dibs.benchmarks.harness.Figures;
import dev.dibs.benchmarks.harness.Row;
import dev.dibs.race.DibsShop;
import dev.dibs.race.load.Disk;
import java.util.List;

/** The embedded store beside a Redis that is just as durable. */
final class Embedded implements Row {
  @Override
  public String title() {
    return "one hot item, embedded";
  }

  @Override
  public boolean needsRedis() {
    return true;
  }

  @Override
  public void run(Bench bench) throws Exception {
    Entry dibs = bench.dibs(DibsShop.embedded(Disk.temporary()), Sales.HOT_ITEM);
    Entry redis = RedisShop.entry(Sales.HOT_ITEM);
    Figures figures = bench.measure(Sales.atEveryLoad(bench, dibs, List.of(redis)));
    bench.score().atLeast("Dibs / Redis", figures.ratio(dibs, redis), 2);
  }
}
