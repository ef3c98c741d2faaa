package dev.dibs.benchmarks.rows;

import dev.dibs.benchmarks.contenders.Tickets;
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

/** Parties of four until a hall is full. The run fails if one is refused while seats remain. */
final class Seats implements Row {
  private static final int INSTANCES = 4;
  private static final int PARTY = 4;

  @Override
  public String title() {
    return "4 adjacent seats until the hall is full, 4 instances, PostgreSQL 1 ms away";
  }

  @Override
  public void run(Bench bench) throws Exception {
    Sale hall = new Sale(1, bench.deployments().seats(), PARTY);
    Sale sellOut = hall.withStockInAll(hall.stock());
    bench.steady().printHeading();
    Entrant dibs =
        DibsShop.deployed(Workload.database(bench), Tickets.DIBS, INSTANCES, Callers.BLOCKING);
    List<Integer> callers = List.of(bench.deployments().callers(INSTANCES));
    bench
        .steady()
        .warmUpOnce("seats", Entry.of(dibs, hall, callers).withBuyers(hall.stock() / PARTY));
    Figure own = bench.steady().measure("seats", Entry.of(dibs, sellOut, callers));
    bench.steady().print(own);
    if (bench.withPeers()) {
      Entrant peer =
          Tickets.SQL.entrant(
              "SKIP LOCKED", Entrant.Kind.SOUND, Workload.database(bench), Callers.BLOCKING);
      int connections =
          bench.warmUp(
              bench.sqlPeer(peer, hall, Workload.CONNECTIONS).withBuyers(hall.stock() / PARTY));
      Figure sql = bench.steady().measure("seats", Entry.of(peer, sellOut, List.of(connections)));
      bench.steady().print(sql);
      bench.score().atLeast("Dibs / SKIP LOCKED", OptionalDouble.of(own.rate() / sql.rate()), 3);
    }
  }
}
