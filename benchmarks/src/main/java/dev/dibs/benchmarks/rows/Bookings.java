package dev.dibs.benchmarks.rows;

import dev.dibs.benchmarks.contenders.Stays;
import dev.dibs.benchmarks.harness.Bench;
import dev.dibs.benchmarks.harness.Entry;
import dev.dibs.benchmarks.harness.Figure;
import dev.dibs.benchmarks.harness.Row;
import dev.dibs.race.DibsShop;
import dev.dibs.race.load.Callers;
import dev.dibs.race.load.Entrant;
import dev.dibs.race.load.Sale;
import java.util.List;
import java.util.OptionalDouble;

/** Stays on one calendar: beside SQL, and beside the same with many stays at other times. */
final class Bookings implements Row {
  private static final int INSTANCES = 4;
  private static final Sale ROOMS = new Sale(1, 1_000_000, 1);

  @Override
  public String title() {
    return "3-night stays over a year on one calendar, 4 instances, PostgreSQL 1 ms away";
  }

  @Override
  public void run(Bench bench) throws Exception {
    bench.steady().printHeading();
    Entry empty = dibs(bench, "Dibs", 0);
    bench.steady().warmUpOnce("stays", empty);
    double rate = measure(bench, empty);
    double full = measure(bench, dibs(bench, "Dibs, with other stays", bench.largeStore()));
    if (bench.withPeers()) {
      Entrant peer =
          Stays.SQL.entrant(
              "a row a night", Entrant.Kind.SOUND, Workload.database(bench), Callers.BLOCKING);
      double sql = measure(bench, bench.sqlPeer(peer, ROOMS, Workload.CONNECTIONS));
      bench.score().atLeast("Dibs / a row a night", OptionalDouble.of(rate / sql), 3);
    }
    bench.score().atLeast("with other stays / without", OptionalDouble.of(full / rate), 0.8);
  }

  private static Entry dibs(Bench bench, String name, int earlier) {
    Entrant dibs =
        DibsShop.deployed(
            Workload.database(bench), new Stays(earlier), INSTANCES, Callers.BLOCKING);
    return Entry.of(dibs.named(name), ROOMS, List.of(bench.deployments().callers(INSTANCES)));
  }

  private static double measure(Bench bench, Entry entry) throws Exception {
    Figure figure = bench.steady().measure("stays", entry);
    bench.steady().print(figure);
    return figure.rate();
  }
}
