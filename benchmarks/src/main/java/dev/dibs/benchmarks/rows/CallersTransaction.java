package dev.dibs.benchmarks.rows;

import dev.dibs.benchmarks.contenders.SlowCallers;
import dev.dibs.benchmarks.harness.Bench;
import dev.dibs.benchmarks.harness.Entry;
import dev.dibs.benchmarks.harness.Figures;
import dev.dibs.benchmarks.harness.Row;
import dev.dibs.race.load.Sale;
import java.util.List;

/** A hot item, sold to callers whose own transaction stays open after they have taken a unit. */
final class CallersTransaction implements Row {
  private static final List<Integer> CONNECTIONS = List.of(32);

  @Override
  public String title() {
    return "one hot item, the caller's transaction open for 5 ms, 32 connections";
  }

  @Override
  public void run(Bench bench) throws Exception {
    Sale sale = new Sale(1, Sale.PLENTY, 1);
    Entry dibs =
        Entry.of(SlowCallers.holdThenConfirm(bench.database()), sale, CONNECTIONS).withWarmUps(4);
    Entry locking = Entry.of(SlowCallers.forUpdate(bench.database()), sale, CONNECTIONS);
    Figures figures = bench.measure(List.of(dibs, locking));
    bench.score().atLeast("Dibs / FOR UPDATE", figures.ratio(dibs, locking), 10);
  }
}
