package dev.dibs.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Code;
import dev.dibs.Dibs;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import dev.dibs.Outcome;
import dev.dibs.Settings;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** What a per-buyer limit asks of the store. */
class BuyerLimitCostTest {
  @Test
  void aNewBuyerCostsNoLoadAndNoScanHoweverTheItemWasRegrouped() {
    HookedStore store = new HookedStore(new MemoryStore());
    AtomicInteger loads = new AtomicInteger();
    store.afterLoad =
        found -> {
          loads.incrementAndGet();
          return found;
        };
    try (Dibs dibs = Dibs.builder(store).backgroundSweeps(false).build()) {
      // Starting looks once for entries of format 1.
      store.scanned.clear();
      dibs.stock().create("shoe", 100).orThrow();
      int buyers = 0;
      for (Settings change :
          List.of(
              Settings.none().perBuyerLimit(1),
              Settings.none().limitGroup("drop"),
              Settings.none().limitGroup("launch"),
              Settings.none().clear(Settings.Name.LIMIT_GROUP))) {
        dibs.stock().update("shoe", change).orThrow();
        loads.set(0);
        buy(dibs, "o" + buyers, "u" + buyers++).orThrow();
        assertThat(loads).as("loads after %s", change).hasValue(0);
      }
      assertThat(buy(dibs, "again", "u0").code()).isEqualTo(Code.BUYER_LIMIT);
      assertThat(store.scanned).isEmpty();
    }
  }

  private static Outcome<Order> buy(Dibs dibs, String id, String buyer) {
    return dibs.orders().place(NewOrder.withId(id).buyer(buyer).line("shoe", 1));
  }
}
