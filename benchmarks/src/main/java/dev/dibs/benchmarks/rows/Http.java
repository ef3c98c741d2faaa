package dev.dibs.benchmarks.rows;

import dev.dibs.benchmarks.contenders.HttpServers;
import dev.dibs.benchmarks.harness.Bench;
import dev.dibs.benchmarks.harness.Entry;
import dev.dibs.benchmarks.harness.Row;
import dev.dibs.race.load.Cleanup;
import dev.dibs.race.load.Entrant;
import java.util.List;
import java.util.OptionalDouble;

/** The packaged server in its own process, with one checkout in each request. */
final class Http implements Row {
  private static final int CONNECTIONS = 256;

  @Override
  public String title() {
    return "HTTP, a checkout a request, 256 connections";
  }

  @Override
  public void run(Bench bench) throws Exception {
    try (Cleanup servers = new Cleanup()) {
      Entry dibs = overHttp(HttpServers.postgres(bench.postgres().newDatabase(), servers));
      Entry statement = Sales.singleStatement(bench, bench.database(), Sales.HOT_ITEM);
      OptionalDouble ratio = bench.measure(List.of(dibs, statement)).ratio(dibs, statement);
      bench.score().atLeast("Dibs on PostgreSQL / single statement", ratio, 3);
    }
    try (Cleanup servers = new Cleanup()) {
      Entry dibs = overHttp(HttpServers.embedded(servers));
      Entry empty = overHttp(HttpServers.empty(servers));
      OptionalDouble ratio = bench.measure(List.of(dibs, empty)).ratio(dibs, empty);
      bench.score().atLeast("Dibs embedded / empty handler", ratio, 0.6);
    }
  }

  private static Entry overHttp(Entrant server) {
    return Entry.of(server, Sales.HOT_ITEM, List.of(CONNECTIONS)).withWarmUps(HttpServers.WARM_UPS);
  }
}
