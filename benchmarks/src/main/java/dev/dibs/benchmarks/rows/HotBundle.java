package dev.dibs.benchmarks.rows;

import dev.dibs.Action;
import dev.dibs.Dibs;
import dev.dibs.Settings;
import dev.dibs.Use;
import dev.dibs.benchmarks.harness.Bench;
import dev.dibs.benchmarks.harness.Entry;
import dev.dibs.benchmarks.harness.Figure;
import dev.dibs.benchmarks.harness.Row;
import dev.dibs.benchmarks.harness.Variant;
import dev.dibs.race.DibsShop;
import dev.dibs.race.DibsWork;
import dev.dibs.race.load.Callers;
import dev.dibs.race.load.Checkout;
import dev.dibs.race.load.Sale;
import java.util.List;
import java.util.OptionalDouble;

/** A bundle, whose every sale moves four items, beside a plain item. */
final class HotBundle implements Row {
  private static final int INSTANCES = 4;
  private static final List<Use> PARTS =
      List.of(new Use("mug", 2), new Use("tea", 1), new Use("card", 1));

  private static final DibsWork BUNDLE =
      new DibsWork() {
        @Override
        public void stock(Dibs dibs, Sale sale) {
          PARTS.forEach(
              part -> dibs.stock().create(part.sku(), part.quantity() * sale.stock()).orThrow());
          dibs.stock().createUntracked(Sale.sku(0), Settings.none().uses(PARTS)).orThrow();
        }

        @Override
        public Action<?> action(Checkout checkout) {
          return PURCHASE.action(checkout);
        }

        @Override
        public List<Long> unitsSold(Dibs dibs, Sale sale) {
          long sold = dibs.stock().get(Sale.sku(0)).orThrow().sold();
          for (Use part : PARTS) {
            if (dibs.stock().get(part.sku()).orThrow().sold() != sold * part.quantity()) {
              throw new IllegalStateException("the bundles did not each take their " + part.sku());
            }
          }
          return List.of(sold);
        }
      };

  @Override
  public String title() {
    return "a hot bundle of 3 parts, 4 instances, blocking callers, PostgreSQL 1 ms away";
  }

  @Override
  public void run(Bench bench) throws Exception {
    bench.steady().printHeading();
    Figure plain = Workload.HOT.measureDibs(bench, INSTANCES, Variant.PLAIN);
    bench.steady().print(plain);
    Entry entry =
        Entry.of(
            DibsShop.deployed(Workload.database(bench), BUNDLE, INSTANCES, Callers.BLOCKING)
                .named("Dibs, a bundle"),
            Sales.HOT_ITEM,
            List.of(bench.deployments().callers(INSTANCES)));
    bench.steady().warmUpOnce("bundle", entry);
    Figure bundle = bench.steady().measure("bundle", entry);
    bench.steady().print(bundle);
    bench
        .score()
        .atLeast("a bundle / a plain item", OptionalDouble.of(bundle.rate() / plain.rate()), 0.5);
  }
}
