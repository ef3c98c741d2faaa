package dev.dibs.benchmarks.rows;

import dev.dibs.benchmarks.contenders.OddWorks;
import dev.dibs.benchmarks.harness.Bench;
import dev.dibs.benchmarks.harness.Figure;
import dev.dibs.benchmarks.harness.Row;
import dev.dibs.race.DibsShop;
import dev.dibs.race.DibsWork;
import dev.dibs.race.load.Cleanup;
import dev.dibs.race.load.Disk;
import dev.dibs.race.load.Driver;
import dev.dibs.race.load.Entrant;
import dev.dibs.race.load.Load;
import dev.dibs.race.load.Sale;
import java.util.ArrayList;
import java.util.List;

/** Crowds that no target describes. Each keeps its store, which is slow to fill, for all rounds. */
final class Shapes implements Row {
  private record Shape(String name, DibsWork work, Sale sale) {
    Shape(String name, DibsWork work, int items) {
      this(name, work, new Sale(items, Sale.PLENTY, 1));
    }
  }

  @Override
  public String title() {
    return "other shapes of load";
  }

  @Override
  public void run(Bench bench) throws Exception {
    Sale many = new Sale(bench.largeStore() / 10, Sale.PLENTY, 1);
    List<Figure> figures = new ArrayList<>();
    for (Shape shape :
        List.of(
            new Shape("skewed items", DibsWork.PURCHASE, many.withCarts(1, true)),
            new Shape("20-line carts", DibsWork.PURCHASE, many.withCarts(20, false)),
            new Shape("any item of a large store", DibsWork.PURCHASE, bench.largeStore()),
            new Shape("a hot record of 100 KB", OddWorks.largeRecords(), 1),
            new Shape("500 records of 100 KB", OddWorks.largeRecords(), 500),
            new Shape("a hot item, feed read", OddWorks.followed(), 1))) {
      figures.add(
          measure(bench, DibsShop.embedded(Disk.temporary(), shape.work), "embedded", shape));
      figures.add(measure(bench, DibsShop.postgres(bench.database(), shape.work), "PG", shape));
    }
    bench.print(figures);
  }

  private static Figure measure(Bench bench, Entrant dibs, String store, Shape shape)
      throws Exception {
    Sale sale = shape.sale;
    try (Cleanup cleanup = new Cleanup()) {
      Driver driver = new Driver(dibs, sale, cleanup);
      driver.run(Load.ofTime(bench.inFlight(), bench.warmUp().multipliedBy(2)));
      return bench.roundsOn(driver, bench.dibs(dibs.named(shape.name + ", " + store), sale));
    }
  }
}
