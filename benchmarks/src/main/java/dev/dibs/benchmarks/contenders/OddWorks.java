package dev.dibs.benchmarks.contenders;

import dev.dibs.Action;
import dev.dibs.Actions;
import dev.dibs.Dibs;
import dev.dibs.StoredRecord;
import dev.dibs.Subscription;
import dev.dibs.Update;
import dev.dibs.race.DibsWork;
import dev.dibs.race.load.Checkout;
import dev.dibs.race.load.Sale;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;

/** Checkouts of other shapes than the targets', which no peer runs. */
public final class OddWorks {
  private OddWorks() {}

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
