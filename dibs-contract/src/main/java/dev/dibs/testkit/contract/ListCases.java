package dev.dibs.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Actions;
import dev.dibs.HistoryEntry;
import dev.dibs.Item;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import dev.dibs.Outcome;
import dev.dibs.Page;
import dev.dibs.Paging;
import dev.dibs.Pool;
import dev.dibs.Unit;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Paged lists. */
abstract class ListCases extends ShopCases {

  @Test
  void itemsComeBySkuWhateverThePageSize() {
    List<String> skus = List.of("B", "a", "a b", "ab", "b", "바나나");
    skus.forEach(sku -> done(dibs.stock().create(sku, 1)));

    for (int size : List.of(1, 3, 6, 1_000)) {
      assertThat(all(size, dibs.stock()::list)).extracting(Item::sku).isEqualTo(skus);
    }
    assertThat(dibs.stock().list(Paging.first(6)).orThrow().next()).isNull();
    assertThat(all(2, paging -> dibs.stock().search("a", paging)))
        .extracting(Item::sku)
        .containsExactly("a", "a b", "ab");
  }

  @Test
  void aCursorOutlivesTheItemThatItNames() {
    names("sku", 3).forEach(sku -> done(dibs.stock().create(sku, 1)));
    fixture.catchUp();
    Page<Item> first = dibs.stock().list(Paging.first(2)).orThrow();
    done(dibs.stock().delete("sku001"));

    assertThat(rival().stock().list(new Paging(first.next(), 2)).orThrow().values())
        .extracting(Item::sku)
        .containsExactly("sku002");
  }

  @Test
  void ordersAreListedInAllAndByBuyer() {
    stock(10);
    done(place(purchase("c", 1).buyer("u1")));
    done(place(cart("a", 1).buyer("u1")));
    done(place(purchase("b", 1).buyer("u10")));
    buy("d", 1);
    advance(HOLD);

    assertThat(all(3, dibs.orders()::list))
        .extracting(Order::id)
        .containsExactly("a", "b", "c", "d");
    assertThat(all(1, paging -> dibs.orders().listOf("u1", paging)))
        .containsExactly(order("a"), order("c"));
    assertThat(all(1, paging -> dibs.orders().listOf("nobody", paging))).isEmpty();
  }

  @Test
  void anItemsHoldsAreTheLiveOnesByDeadline() {
    stock(10);
    done(dibs.stock().create("sock", 1));
    done(place(NewOrder.withId("other item").line("sock", 1).holdFor(HOLD)));
    done(place(purchase("past", 1).holdFor(Duration.ofMinutes(1))));
    List.of("extended", "paid", "cancelled", "x", "y").forEach(id -> hold(id, 1));
    done(dibs.orders().extend("extended", HOLD.multipliedBy(2)));
    done(dibs.orders().confirm("paid"));
    done(dibs.orders().cancel("cancelled"));
    clock.advance(Duration.ofMinutes(1));

    assertThat(all(1, paging -> dibs.stock().holds(SKU, paging)))
        .extracting(Order::id)
        .containsExactly("x", "y", "extended");
  }

  @Test
  void theHistoryNamesOrdersAndReasonsAndIsKeptForEver() {
    Instant then = clock.instant();
    stock(5);
    done(dibs.stock().create(SKU + " 2", 1));
    done(dibs.stock().idempotencyKey(key()).adjust(SKU, -1, "dropped,\n\"twice\""));
    hold("o", 2);
    advance(Duration.ofDays(4_000));

    assertThat(history())
        .containsExactly(
            new HistoryEntry(1, then, "created", null, null, 5, 0, 0, 0),
            new HistoryEntry(2, then, "adjusted", null, "dropped,\n\"twice\"", -1, 0, 0, 0),
            new HistoryEntry(3, then, "placed", "o", null, 0, 2, 0, 0),
            new HistoryEntry(4, clock.instant(), "expired", "o", null, 0, -2, 0, 0));
  }

  @Test
  void theHistoryPagesBothWaysThroughChangesThatSharedACommit() {
    stock(20);
    assertThat(
            dibs.batch(
                names("o", 17).stream()
                    .map(id -> Actions.orders().place(purchase(id, 1)))
                    .toList()))
        .allMatch(Outcome::isDone);
    clock.advance(Duration.ofSeconds(-5));
    adjust(1);

    for (int size : List.of(1, 4, 19)) {
      assertThat(all(size, paging -> dibs.stock().history(SKU, paging)))
          .extracting(HistoryEntry::version)
          .hasSize(19)
          .isSorted()
          .doesNotHaveDuplicates();
      assertThat(all(size, paging -> dibs.stock().recentHistory(SKU, paging)))
          .extracting(entry -> -entry.version())
          .hasSize(19)
          .isSorted()
          .doesNotHaveDuplicates();
    }
  }

  @Test
  void poolsAndTheirUnitsComeByName() {
    seats("2A", "1A", "10A");
    done(dibs.pools().addUnits(POOL + " 2", List.of("9Z")));
    done(place(NewOrder.withId("paid").unit(POOL, "1A")));
    done(place(NewOrder.withId("cart").unit(POOL, "2A").holdFor(HOLD)));

    assertThat(all(1, dibs.pools()::list))
        .extracting(Pool::pool)
        .containsExactly(POOL, POOL + " 2");
    assertThat(all(2, paging -> dibs.pools().units(POOL, paging)))
        .containsExactly(
            new Unit(POOL, "10A", Unit.State.FREE, null),
            new Unit(POOL, "1A", Unit.State.SOLD, "paid"),
            new Unit(POOL, "2A", Unit.State.HELD, "cart"));
  }

  @Test
  void everyListRefusesABadLimitOrCursor() {
    stock(1);
    seats("1A");
    List<Function<Paging, Outcome<?>>> lists =
        List.of(
            dibs.stock()::list,
            dibs.orders()::list,
            dibs.pools()::list,
            dibs.events()::read,
            paging -> dibs.stock().history(SKU, paging),
            paging -> dibs.stock().holds(SKU, paging),
            paging -> dibs.orders().listOf("u1", paging),
            paging -> dibs.pools().units(POOL, paging));
    for (Function<Paging, Outcome<?>> list : lists) {
      invalid("limit", list.apply(Paging.first(0)));
      invalid("limit", list.apply(Paging.first(1_001)));
      invalid("after", list.apply(Paging.first().after("a\u0000")));
    }
  }
}
