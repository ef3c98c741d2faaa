package dev.dibs.benchmarks.rows;

import dev.dibs.benchmarks.harness.Bench;
import dev.dibs.benchmarks.harness.Entry;
import dev.dibs.benchmarks.harness.Figures;
import dev.dibs.benchmarks.harness.Row;
import dev.dibs.race.DibsShop;
import dev.dibs.race.load.Database;
import java.time.Duration;
import java.util.List;

/** Everybody wants the same item, on a PostgreSQL that is {@code delay} further away. */
record HotItem(Duration delay, double overRecipes, double overStatement) implements Row {
  @Override
  public String title() {
    return "one hot item, PostgreSQL"
        + (delay.isZero() ? "" : " with " + delay.toMillis() + " ms added to each round trip");
  }

  @Override
  public void run(Bench bench) throws Exception {
    Database database = new Database(bench.postgres().jdbcUrl(), delay);
    Entry dibs = bench.dibs(DibsShop.postgres(database), Sales.HOT_ITEM);
    List<Entry> recipes = Sales.recipes(bench, database, Sales.HOT_ITEM);
    Entry statement = Sales.singleStatement(bench, database, Sales.HOT_ITEM);
    Figures figures =
        bench.measure(Sales.atEveryLoad(bench, dibs, Sales.join(recipes, List.of(statement))));
    bench.score().atLeast("Dibs / best recipe", figures.ratio(dibs, recipes), overRecipes);
    bench.score().atLeast("Dibs / single statement", figures.ratio(dibs, statement), overStatement);
  }
}
