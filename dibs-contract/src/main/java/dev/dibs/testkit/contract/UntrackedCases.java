package dev.dibs.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Code;
import dev.dibs.Item;
import dev.dibs.Settings;
import org.junit.jupiter.api.Test;

/** Items that sell and ship whatever is on hand. */
abstract class UntrackedCases extends ShopCases {
  private static final Settings UNTRACKED = Settings.none().tracked(false);

  @Test
  void anUntrackedItemSellsAndShipsAnyNumberOfTimes() {
    stock(0, UNTRACKED.lowStockAt(5));
    dibs.stock().create("pot", 3).orThrow();
    for (String id : names("o", 3)) {
      done(place(purchase(id, 2 * Item.UNLIMITED).line("pot", 1)));
      done(once().ship(id));
    }
    done(once().takeBack("o000", true));
    hold("cart", 1);

    assertTotals(0, 1, 0, 4 * Item.UNLIMITED, Item.UNLIMITED);
    assertThat(item())
        .extracting(Item::tracked, Item::onSale, Item::shortfall)
        .containsExactly(false, true, 0L);
    assertThat(dibs.stock().get("pot").orThrow().onHand()).isEqualTo(1);
    assertThat(eventTypes(SKU)).containsExactly("item.created");
    done(dibs.orders().cancel("cart"));
    done(dibs.stock().delete(SKU));
  }

  @Test
  void itStillKeepsItsLimitAndItsPause() {
    stock(0, UNTRACKED.perBuyerLimit(1));

    refused(Code.BUYER_LIMIT, place(purchase("o", 2).buyer("ann")));
    assertThat(dibs.stock().update(SKU, Settings.none().paused(true)).orThrow().onSale()).isFalse();
    refused(Code.NOT_ON_SALE, place(purchase("o", 1).buyer("ann")));
  }

  @Test
  void onceItIsTrackedItsUnshippedUnitsCount() {
    stock(0, UNTRACKED);
    buy("o", 3);
    adjust(2);

    assertThat(dibs.stock().update(SKU, Settings.none().tracked(true)).orThrow().shortfall())
        .isEqualTo(1);
    assertShort(rival().orders().place(purchase("p", 1)), shortOf(SKU, 1, 0));
    refused(Code.OUT_OF_STOCK, once().ship("o"));
    done(dibs.stock().update(SKU, UNTRACKED));
    done(once().ship("o"));
    assertTotals(2, 0, 0, 3, Item.UNLIMITED);
    assertThat(eventTypes(SKU)).containsSubsequence("item.sold_out", "item.back_in_stock");
  }

  @Test
  void anUntrackedPartSetsNoBound() {
    stock(0, UNTRACKED);

    Item box =
        dibs.stock().create("box", 2 * Item.UNLIMITED, Settings.none().uses(SKU, 3)).orThrow();
    assertThat(box.available()).isEqualTo(2 * Item.UNLIMITED);
  }
}
