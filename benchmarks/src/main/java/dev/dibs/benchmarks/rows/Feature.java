package dev.dibs.benchmarks.rows;

import dev.dibs.benchmarks.harness.Bench;
import dev.dibs.benchmarks.harness.Entry;
import dev.dibs.benchmarks.harness.Figures;
import dev.dibs.benchmarks.harness.Row;
import dev.dibs.race.DibsShop;
import dev.dibs.race.DibsWork;
import dev.dibs.race.load.Entrant;
import dev.dibs.race.load.Sale;
import dev.dibs.race.peers.SqlRecipe;
import java.util.List;

/** Work other than a plain purchase, beside the same as JDBC transactions. */
record Feature(String title, DibsWork work, SqlRecipe peer, long stock) implements Row {
  @Override
  public void run(Bench bench) throws Exception {
    Sale sale = new Sale(1, stock, 1);
    Entrant transactions = peer.entrant("JDBC transactions", Entrant.Kind.SOUND, bench.database());
    // A round ends early rather than run out of stock and count refusals.
    Entry dibs = bench.dibs(DibsShop.postgres(bench.database(), work), sale).withBuyers(stock);
    Entry jdbc = bench.sqlPeer(transactions, sale).withBuyers(stock);
    Figures figures = bench.measure(List.of(dibs, jdbc));
    bench.score().atLeast("Dibs / JDBC transactions", figures.ratio(dibs, jdbc), 10);
  }
}
