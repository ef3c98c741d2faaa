package dev.dibs.testkit.contract;

import static dev.dibs.testkit.contract.SampleShop.damage;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Audit;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import dev.dibs.Settings;
import dev.dibs.internal.orders.Allowance;
import dev.dibs.internal.orders.OrderState;
import dev.dibs.internal.pools.PoolState;
import dev.dibs.internal.pools.UnitState;
import dev.dibs.internal.stock.HistoryPage;
import dev.dibs.internal.stock.ItemState;
import dev.dibs.store.Key;
import dev.dibs.store.Range;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** The audit: silent about a sound store, even during a sale, and precise about a damaged one. */
abstract class AuditCases extends ShopCases {

  private Audit audit() {
    fixture.catchUp();
    return dibs.audit().orThrow();
  }

  @Test
  void aSoundStoreIsConsistent() {
    assertThat(audit()).isEqualTo(new Audit(List.of(), List.of(), false, 0, 0, 0));
    SampleShop.fill(dibs);
    fixture.calm();
    SampleShop.addUnsettledNote(dibs, store);
    // The cart is now past its deadline, and not swept.
    clock.advance(SampleShop.LIFE);

    assertThat(audit()).isEqualTo(new Audit(List.of(), List.of(), false, 3, 1, 5));
    assertThat(dibs.async().audit().join().orThrow().consistent()).isTrue();
  }

  @Test
  void aDamagedTotalOfEachKindIsReported() {
    damaged = true;
    SampleShop.fill(dibs);
    fixture.calm();
    SampleShop.addUnsettledNote(dibs, store);
    for (String total : List.of("onHand", "held", "committed", "sold", "mark")) {
      dibs.stock().create(total, 10).orThrow();
      damage(store, Key.of(ItemState.KIND, total), total, 1);
    }
    damage(store, Key.of(PoolState.KIND, "hall"), "total", 7);
    damage(store, Key.of(UnitState.KIND, "hall", "A3"), "orderId", null);
    damage(store, Key.of(Allowance.KIND, "ann", "group:shoes"), "used", 1);
    SampleShop.rewrite(store, SampleShop.NOTE, json -> json.replace("units\":3", "units\":2"));

    Audit audit = audit();
    assertThat(audit.consistent()).isFalse();
    assertThat(audit.problems())
        .extracting(Audit.Problem::message)
        .containsExactlyInAnyOrder(
            "item 'onHand': onHand is 1, but 10 by its history",
            "item 'held': held is 1, but 0 by its history",
            "item 'held': held is 1, but 0 by its orders",
            "item 'committed': committed is 1, but 0 by its history",
            "item 'committed': committed is 1, but 0 by its orders",
            "item 'sold': sold is 1, but 0 by its history",
            "item 'sold': sold is 1, but 0 by its orders",
            "item 'mark': mark is 1, but 0 by its history",
            "pool 'hall': total is 7, but 3 by its units",
            "pool 'hall': available is 1, but 2 by its units",
            "unit 'hall' (A3, order paid): taken is 0, but 1 by the order",
            "allowance 'ann' (group:shoes): used is 1, but 5 by the buyer's orders",
            "note 'noted' (sock): units is 2, but 3 by its order");
  }

  @Test
  void lostEntriesAndAChangedOrderAreReported() {
    damaged = true;
    for (String sku : List.of("no-history", "no-item", "no-order", "other-order")) {
      dibs.stock().create(sku, 10).orThrow();
      place(NewOrder.withId(sku).line(sku, 2).holdFor(HOLD)).orThrow();
    }
    fixture.catchUp();
    Key page = store.scan(Range.Prefixed.under(HistoryPage.KIND, "no-history"), 1).get(0).key();
    fixture.calm();
    for (Key lost :
        List.of(page, Key.of(ItemState.KIND, "no-item"), Key.of(OrderState.KIND, "no-order"))) {
      SampleShop.rewrite(store, lost, json -> "");
    }
    damage(store, Key.of(OrderState.KIND, "other-order"), "state", Order.State.CANCELLED);

    assertThat(audit().problems())
        .extracting(Audit.Problem::message)
        .containsExactlyInAnyOrder(
            "item 'no-history': version is 2, but 1 by the length of its history",
            "item 'no-item': version is 0, but 2 by the length of its history",
            "item 'no-item': held is 0, but 2 by its orders",
            "item 'no-order': held is 2, but 0 by its orders",
            "item 'other-order': held is 2, but 0 by its orders");
  }

  @Test
  void anOrderWhoseLinesDoNotExplainItsPartsIsReported() {
    damaged = true;
    stock(20);
    done(dibs.stock().createUntracked("case", Settings.none().uses(SKU, 6)));
    done(place(NewOrder.withId("o").line("case", 2)));
    fixture.calm();
    SampleShop.rewrite(store, OrderState.key("o"), json -> json.replace("each\":6", "each\":5"));

    assertThat(audit().problems())
        .extracting(Audit.Problem::message)
        .containsExactly("order 'o' (sneaker): unshipped is 12, but 10 by its lines");
  }

  @Test
  void aSaleRaisesNoFalseAlarm() {
    stock(1_000_000, Settings.none().perBuyerLimit(1_000_000));
    dibs.pools().addUnits(POOL, names("seat-", 20)).orThrow();
    AtomicBoolean selling = new AtomicBoolean(true);
    AtomicInteger rounds = new AtomicInteger();
    CompletableFuture<Void> sale =
        CompletableFuture.runAsync(
            () -> {
              while (selling.get() && rounds.get() < crowd(2_000)) {
                sellOnce("order-" + rounds.getAndIncrement());
              }
            },
            task -> new Thread(task, "seller").start());
    try {
      await("the sale starts", () -> rounds.get() > 1 || sale.isDone());
      int until = rounds.get() + crowd(60);
      do {
        assertThat(dibs.audit().orThrow().problems()).isEmpty();
      } while (rounds.get() < until && !sale.isDone());
    } finally {
      selling.set(false);
      sale.join();
    }
    assertThat(audit()).isEqualTo(new Audit(List.of(), List.of(), false, 1, 1, rounds.get()));
  }

  private void sellOnce(String id) {
    place(cart(id, 2).buyer("ann").anyOf(POOL, 1)).orThrow();
    if (id.hashCode() % 2 == 0) {
      dibs.orders().cancel(id).orThrow();
    } else {
      dibs.orders().confirm(id).orThrow();
      once().ship(id, units(1)).orThrow();
      once().refund(id).orThrow();
    }
  }
}
