package dev.dibs.benchmarks.rows;

import dev.dibs.benchmarks.harness.Bench;
import dev.dibs.benchmarks.harness.Entry;
import dev.dibs.benchmarks.harness.Figures;
import dev.dibs.benchmarks.harness.Row;
import dev.dibs.race.DibsShop;
import dev.dibs.race.load.Sale;
import java.util.List;

/** No item is hot, so the peers never wait for a lock. */
final class ManyItems implements Row {
  @Override
  public String title() {
    return "100,000 items chosen evenly, PostgreSQL";
  }

  @Override
  public void run(Bench bench) throws Exception {
    Sale sale = new Sale(100_000, Sale.PLENTY, 1);
    Entry dibs = bench.dibs(DibsShop.postgres(bench.database()), sale);
    Entry statement = Sales.singleStatement(bench, bench.database(), sale);
    Figures figures = bench.measure(Sales.atEveryLoad(bench, dibs, List.of(statement)));
    bench.score().atLeast("Dibs / single statement", figures.ratio(dibs, statement), 3);
  }
}
