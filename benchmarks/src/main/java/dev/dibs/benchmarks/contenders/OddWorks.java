package dev.dibs.benchmarks.contenders;

import dev.dibs.Action;
import dev.dibs.Actions;
import dev.dibs.Dibs;
import dev.dibs.Line;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import dev.dibs.StoredRecord;
import dev.dibs.Subscription;
import dev.dibs.Update;
import dev.dibs.server.race.DibsWork;
import dev.dibs.server.race.load.Checkout;
import dev.dibs.server.race.load.Sale;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;

/** Checkouts of other shapes than the targets', which no peer runs. */
public final class OddWorks {
  private static final int CART_LINES = 20;

  private OddWorks() {}

  /** The item of rank n is chosen in proportion to about 1/n. */
  public static DibsWork skewed(int items) {
    return checkout -> {
      int rank = (int) Math.pow(items, ThreadLocalRandom.current().nextDouble());
      return Actions.orders()
          .place(NewOrder.withId(checkout.orderId()).line(Sale.sku(rank - 1), 1));
    };
  }

  /** Each order has 20 lines, chosen evenly. */
  public static DibsWork carts(int items) {
    return new DibsWork() {
      @Override
      public Action<Order> action(Checkout checkout) {
        List<Line> lines =
            ThreadLocalRandom.current()
                .ints(CART_LINES, 0, items)
                .mapToObj(item -> Line.item(Sale.sku(item), 1))
                .toList();
        return Actions.orders().place(new NewOrder(checkout.orderId(), null, lines, null, null));
      }

      @Override
      public List<Long> unitsSold(Dibs dibs, Sale sale) {
        long units = DibsWork.super.unitsSold(dibs, sale).stream().mapToLong(sold -> sold).sum();
        if (units % CART_LINES != 0) {
          throw new IllegalStateException("A cart was sold in part");
        }
        return List.of(units / CART_LINES);
      }
    };
  }

  /** Counts up one field of a record that has 1,000 others of 100 bytes. */
  public static DibsWork largeRecords() {
    Map<String, Object> value = new HashMap<>(Map.of("sold", 0));
    IntStream.range(1_000, 2_000).forEach(field -> value.put("f" + field, "x".repeat(95)));
    Update update = Update.of("SET sold = sold + :one").value(":one", 1);
    return new DibsWork() {
      @Override
      public void stock(Dibs dibs, Sale sale) {
        sale.skus().forEach(name -> dibs.records().put(DibsWorks.key(name), value).orThrow());
      }

      @Override
      public Action<StoredRecord> action(Checkout checkout) {
        return Actions.records().update(DibsWorks.key(checkout.sku()), update);
      }

      @Override
      public List<Long> unitsSold(Dibs dibs, Sale sale) {
        return DibsWorks.RECORD.unitsSold(dibs, sale);
      }
    };
  }

  /** Purchases, with a subscriber to the feed who must catch up before the totals are read. */
  public static DibsWork followed() {
    return new DibsWork() {
      private final Semaphore heard = new Semaphore(0);

      @Override
      public void stock(Dibs dibs, Sale sale) {
        DibsWork.super.stock(dibs, sale);
        // It ends when Dibs closes.
        Subscription unused =
            dibs.events()
                .subscribe(dibs.events().latestCursor().orThrow(), event -> heard.release());
      }

      @Override
      public Action<?> action(Checkout checkout) {
        return PURCHASE.action(checkout);
      }

      @Override
      public List<Long> unitsSold(Dibs dibs, Sale sale) {
        List<Long> sold = DibsWork.super.unitsSold(dibs, sale);
        heard.acquireUninterruptibly(Math.toIntExact(sold.get(0)));
        return sold;
      }
    };
  }
}
