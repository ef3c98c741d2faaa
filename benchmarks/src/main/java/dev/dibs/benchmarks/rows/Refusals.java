package dev.dibs.benchmarks.rows;

import dev.dibs.benchmarks.harness.Bench;
import dev.dibs.benchmarks.harness.Entry;
import dev.dibs.benchmarks.harness.Figures;
import dev.dibs.benchmarks.harness.Row;
import dev.dibs.race.DibsShop;
import dev.dibs.race.load.Cleanup;
import dev.dibs.race.load.Driver;
import dev.dibs.race.load.Load;
import dev.dibs.race.load.Sale;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** The crowd that keeps coming after the last unit has gone. */
final class Refusals implements Row {
  private static final Sale SOLD_OUT = new Sale(1, 0, 1);

  @Override
  public String title() {
    return "refusals once sold out, PostgreSQL";
  }

  @Override
  public void run(Bench bench) throws Exception {
    Entry dibs = bench.dibs(DibsShop.postgres(bench.database()), SOLD_OUT);
    List<Entry> recipes = Sales.recipes(bench, bench.database(), SOLD_OUT);
    Figures figures = bench.measure(Sales.join(List.of(dibs), recipes));
    bench.score().atLeast("Dibs / best recipe", figures.ratio(dibs, recipes), 10);
    bench.score().atMost("transactions that wrote or locked a row", writes(bench, dibs), 0);
  }

  /** The fewest of three tries, since the set-up's tail and autovacuum also write now and then. */
  private static int writes(Bench bench, Entry dibs) throws Exception {
    try (Cleanup cleanup = new Cleanup()) {
      Driver driver = new Driver(dibs.entrant(), SOLD_OUT, cleanup);
      Connection observer = cleanup.add(bench.database().dataSource().getConnection());
      long fewest = Long.MAX_VALUE;
      for (int attempt = 0; attempt < 3; attempt++) {
        long before = nextTransactionId(observer);
        driver.run(Load.ofTime(bench.inFlight(), bench.round().dividedBy(3)));
        fewest = Math.min(fewest, nextTransactionId(observer) - before);
      }
      return Math.toIntExact(fewest);
    }
  }

  /** PostgreSQL gives a transaction an id only when it first writes or locks a row. */
  private static long nextTransactionId(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery("SELECT pg_snapshot_xmax(pg_current_snapshot())")) {
      row.next();
      return row.getLong(1);
    }
  }
}
