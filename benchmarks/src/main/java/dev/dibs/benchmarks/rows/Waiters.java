package dev.dibs.benchmarks.rows;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dibs.Action;
import dev.dibs.Actions;
import dev.dibs.Dibs;
import dev.dibs.NewOrder;
import dev.dibs.Outcome;
import dev.dibs.benchmarks.harness.Bench;
import dev.dibs.benchmarks.harness.Figure;
import dev.dibs.benchmarks.harness.Row;
import dev.dibs.race.DibsShop;
import dev.dibs.race.DibsWork;
import dev.dibs.race.load.Callers;
import dev.dibs.race.load.Checkout;
import dev.dibs.race.load.Cleanup;
import dev.dibs.race.load.Driver;
import dev.dibs.race.load.Load;
import dev.dibs.race.load.Result;
import dev.dibs.race.load.Sale;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** One delivery that serves a long waiting list, during a sale of another item. */
final class Waiters implements Row {
  private static final int INSTANCES = 4;
  private static final String AWAITED = "awaited";
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  @Override
  public String title() {
    return "a delivery for a long waiting list, 4 instances, PostgreSQL 1 ms away";
  }

  @Override
  public void run(Bench bench) throws Exception {
    int waiters = bench.largeStore() / 10;
    int callers = bench.deployments().callers(INSTANCES);
    double[] seconds = new double[bench.rounds()];
    double[] shares = new double[bench.rounds()];
    for (int round = 0; round < bench.rounds(); round++) {
      try (Cleanup cleanup = new Cleanup()) {
        Shop shop = new Shop();
        Driver sale =
            new Driver(
                DibsShop.deployed(Workload.database(bench), shop, INSTANCES, Callers.BLOCKING),
                Sales.HOT_ITEM,
                cleanup);
        shop.enlist(waiters);
        sale.run(Load.ofTime(callers, bench.warmUp().multipliedBy(round == 0 ? 3 : 1)));
        double usual = sale.run(Load.ofTime(callers, bench.round())).answersPerSecond();

        Delivery delivery = new Delivery(shop.dibs(), waiters);
        long sold = 0;
        double selling = 0;
        do {
          Result slice = sale.run(Load.ofTime(callers, bench.round()), answers -> delivery.look());
          // The last slice goes on after the offers, so it counts only if it is the only one.
          if (!delivery.look() || sold == 0) {
            sold += slice.answers();
            selling += slice.elapsed().toNanos() / 1e9;
          }
        } while (!delivery.look());
        seconds[round] = delivery.seconds;
        shares[round] = sold / selling / usual;
        sale.verify();
      }
    }
    bench
        .score()
        .atMost("seconds until %,d are offered".formatted(waiters), Figure.median(seconds), 10);
    bench
        .score()
        .atLeast("another item meanwhile / before", OptionalDouble.of(Figure.median(shares)), 0.5);
  }

  /** Units for every waiter, and the time until all of them are seen to be held. */
  private static final class Delivery {
    private final long start = System.nanoTime();
    private final Dibs dibs;
    private final int units;
    private boolean offered;
    double seconds;

    Delivery(Dibs dibs, int units) {
      this.dibs = dibs;
      this.units = units;
      dibs.stock().idempotencyKey("delivery").adjust(AWAITED, units).orThrow();
    }

    /** Tells whether all are offered by now. */
    @CanIgnoreReturnValue
    boolean look() {
      if (!offered) {
        offered = dibs.stock().get(AWAITED).orThrow().held() == units;
        seconds = (System.nanoTime() - start) / 1e9;
        if (seconds > PATIENCE.toSeconds()) {
          throw new IllegalStateException("Some waiters were never offered their units");
        }
      }
      return offered;
    }
  }

  /** The hot item's work, which keeps hold of an instance. */
  private static final class Shop implements DibsWork {
    private final List<Dibs> first = new ArrayList<>();

    Dibs dibs() {
      return first.get(0);
    }

    @Override
    public void stock(Dibs dibs, Sale sale) {
      first.add(dibs);
      PURCHASE.stock(dibs, sale);
      dibs.stock().create(AWAITED, 0).orThrow();
    }

    void enlist(int waiters) {
      Duration hour = Duration.ofHours(1);
      for (int left = waiters; left > 0; left -= AT_ONCE) {
        dibs()
            .batch(
                Stream.generate(() -> NewOrder.withId(Checkout.freshId()).line(AWAITED, 1))
                    .limit(Math.min(left, AT_ONCE))
                    .map(order -> Actions.orders().place(order.holdFor(hour).waitFor(hour)))
                    .toList())
            .forEach(Outcome::orThrow);
      }
    }

    @Override
    public Action<?> action(Checkout checkout) {
      return PURCHASE.action(checkout);
    }

    @Override
    public List<Long> unitsSold(Dibs dibs, Sale sale) {
      return List.of(dibs.stock().get(Sale.sku(0)).orThrow().sold());
    }
  }
}
