package dev.dibs.benchmarks.rows;

import dev.dibs.benchmarks.contenders.HttpServers;
import dev.dibs.benchmarks.contenders.RedisShop;
import dev.dibs.benchmarks.harness.Bench;
import dev.dibs.benchmarks.harness.Entry;
import dev.dibs.benchmarks.harness.Figures;
import dev.dibs.benchmarks.harness.Row;
import dev.dibs.race.load.Cleanup;
import dev.dibs.race.load.Sale;
import java.util.List;

/** The packaged server in its own process, with about as many checkouts in flight as elsewhere. */
final class HttpBatches implements Row {
  private static final int BATCH = 100;

  @Override
  public String title() {
    return "HTTP batches of 100, embedded (in flight and latency are of batches)";
  }

  @Override
  public boolean needsRedis() {
    return true;
  }

  @Override
  public void run(Bench bench) throws Exception {
    try (Cleanup servers = new Cleanup()) {
      List<Integer> connections = List.of(Math.max(1, bench.inFlight() / BATCH));
      Entry dibs =
          Entry.of(HttpServers.embedded(servers), new Sale(1, Sale.PLENTY, BATCH), connections)
              .withWarmUps(HttpServers.WARM_UPS);
      Entry redis = RedisShop.entry(Sales.HOT_ITEM);
      Figures figures = bench.measure(List.of(dibs, redis));
      bench.score().atLeast("Dibs / Redis", figures.ratio(dibs, redis), 1);
    }
  }
}
