package dev.dibs.benchmarks.rows;

import dev.dibs.benchmarks.contenders.HttpServers;
import dev.dibs.benchmarks.harness.Bench;
import dev.dibs.benchmarks.harness.Entry;
import dev.dibs.benchmarks.harness.Figure;
import dev.dibs.benchmarks.harness.Row;
import dev.dibs.benchmarks.harness.Variant;
import dev.dibs.race.load.Cleanup;
import dev.dibs.race.load.Database;
import java.time.Duration;
import java.util.List;
import java.util.OptionalDouble;

/** A fleet of applications that call one packaged server through the Java client. */
final class RemoteClients implements Row {
  private static final int CLIENTS = 12;
  private static final int THREADS_EACH = 16;

  @Override
  public String title() {
    return "one hot item, 12 clients of 16 blocking callers, one server, PostgreSQL 1 ms away";
  }

  @Override
  public void run(Bench bench) throws Exception {
    bench.steady().printHeading();
    List<Figure> peers =
        bench.withPeers() ? Workload.HOT.measurePeers(bench, Variant.PLAIN) : List.of();
    peers.forEach(bench.steady()::print);
    try (Cleanup servers = new Cleanup()) {
      String store = Database.delayed(bench.postgres().newDatabase(), Duration.ofMillis(1));
      Entry entry =
          Entry.of(
              HttpServers.withClients(store, CLIENTS, servers),
              Sales.HOT_ITEM,
              List.of(CLIENTS * THREADS_EACH));
      bench.warmUp(entry.withWarmUps(HttpServers.WARM_UPS));
      Figure dibs = bench.steady().measure("remote", entry.withBuyers(Sales.HOT_ITEM.stock()));
      bench.steady().print(dibs);
      if (!peers.isEmpty()) {
        double ratio = dibs.rate() / Workload.fastest(peers).rate();
        bench.score().atLeast("12 clients / the best SQL", OptionalDouble.of(ratio), 3);
      }
    }
  }
}
