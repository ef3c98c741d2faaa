package dev.dibs.benchmarks.rows;

import dev.dibs.benchmarks.harness.Bench;
import dev.dibs.benchmarks.harness.Entry;
import dev.dibs.benchmarks.harness.Figures;
import dev.dibs.benchmarks.harness.Row;
import dev.dibs.race.DibsShop;
import dev.dibs.race.load.Entrant;
import dev.dibs.race.peers.Recipe;
import java.util.List;

/** What Dibs costs when there is nothing to combine. */
final class LoneCaller implements Row {
  @Override
  public String title() {
    return "one caller at a time, PostgreSQL";
  }

  @Override
  public void run(Bench bench) throws Exception {
    Entry dibs = alone(DibsShop.postgres(bench.database()));
    Entry recipe = alone(Recipe.FOR_UPDATE.entrant(bench.database()));
    Figures figures = bench.measure(List.of(dibs, recipe));
    bench.score().atLeast("Dibs / FOR UPDATE", figures.ratio(dibs, recipe), 0.9);
  }

  private static Entry alone(Entrant entrant) {
    return Entry.of(entrant, Sales.HOT_ITEM, List.of(1)).withWarmUps(2);
  }
}
