package dev.dibs.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Action;
import dev.dibs.Actions;
import dev.dibs.Code;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import dev.dibs.Outcome;
import dev.dibs.Page;
import dev.dibs.Paging;
import dev.dibs.store.Budget;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** The list of an item's open orders. */
abstract class OpenOrderCases extends ShopCases {
  private List<String> open(int pageSize) {
    return all(pageSize, paging -> dibs.orders().listOpen(SKU, paging)).stream()
        .map(Order::id)
        .toList();
  }

  @Test
  void eachOpenOrderIsListedOnceFromWhenItTookTheItem() {
    stock(100);
    done(dibs.stock().create("sock", 100));
    assertThat(open(10)).isEmpty();
    buy("z-unshipped", 1);
    done(once().ship("z-unshipped"));
    done(place(NewOrder.withId("b-joined").line("sock", 1)));
    buy("y-partly", 2);
    buy("shipped", 1);
    buy("refunded", 1);
    hold("expired", 1);
    hold("cancelled", 1);
    done(place(purchase("x-grown", 1).holdFor(HOLD.multipliedBy(2))));
    done(once().exchange("b-joined", List.of(), units(1)));
    buy("a-last", 1);
    done(dibs.orders().amend("x-grown", units(2)));
    done(once().exchange("b-joined", List.of(), units(1)));
    done(once().ship("y-partly", units(1)));
    done(once().ship("shipped"));
    done(once().refund("refunded"));
    done(dibs.orders().cancel("cancelled"));
    done(once().unship("z-unshipped"));
    clock.advance(HOLD);

    for (int pageSize : List.of(1, 2, 100)) {
      assertThat(open(pageSize))
          .containsExactly("z-unshipped", "y-partly", "x-grown", "b-joined", "a-last");
    }
  }

  @Test
  void anUnknownItemOrCursorIsRefused() {
    refused(Code.NOT_FOUND, dibs.orders().listOpen(SKU, Paging.first(10)));
    stock(1);
    invalid("sku", dibs.orders().listOpen("", Paging.first(10)));
    invalid("after", dibs.orders().listOpen(SKU, new Paging("o1", 10)));
    invalid("after", dibs.orders().listOpen(SKU, new Paging("-gggggg-1-", 10)));
  }

  @Test
  void aLongHistoryCostsPagesOnlyWhileAnOldOrderIsOpen() {
    // A store with small commits would take long to write more than one page reads.
    int thousands = store.budget().equals(Budget.AMPLE) ? 3 : 0;
    stock(10_000);
    buy("old", 1);
    for (int i = 0; i < thousands; i++) {
      List<String> ids = names(i + "-", 1_000);
      forEach(ids, id -> Actions.orders().place(cart(id, 1)));
      forEach(ids, id -> Actions.orders().cancel(id));
    }
    buy("new", 1);

    assertThat(dibs.orders().listOpen(SKU, Paging.first(10)).orThrow().values())
        .hasSize(thousands == 0 ? 2 : 1);
    assertThat(open(10)).containsExactly("old", "new");
    done(once().ship("old"));
    assertThat(dibs.orders().listOpen(SKU, Paging.first(10)).orThrow())
        .isEqualTo(new Page<>(List.of(order("new")), null));
  }

  private void forEach(List<String> ids, Function<String, Action<Order>> action) {
    assertThat(dibs.batch(ids.stream().map(action).toList())).allMatch(Outcome::isDone);
  }
}
