package dev.dibs.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Code;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import dev.dibs.Settings;
import dev.dibs.Use;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Units that are sold before they arrive, and wait their turn. */
abstract class BackorderCases extends PlaceCases {
  private static final Settings BACKORDERS = Settings.none().backorderLimit(1_000);

  private static long backordered(Order order) {
    return ((Order.ItemPart) order.lines().get(0)).backordered();
  }

  private List<Long> backordered(String... ids) {
    return Stream.of(ids).map(id -> backordered(order(id))).toList();
  }

  @Test
  void aBackorderDoesNotJumpTheQueue() {
    stock(1, BACKORDERS);
    assertThat(backordered(buy("first", 1))).isZero();
    assertThat(backordered(buy("second", 1))).isEqualTo(1);
    assertShort(once().ship("second"), shortOf(SKU, 1, 0));
    done(once().ship("first"));
    assertThat(backordered("second")).containsExactly(1L);
    assertThat(all(10, dibs.orders()::list)).containsExactly(order("first"), order("second"));
  }

  @Test
  void aDeliveryServesTheOldestFirst() {
    stock(0, BACKORDERS);
    buy("a", 2);
    buy("b", 2);
    adjust(3);
    buy("newcomer", 1);
    assertThat(backordered("a", "b", "newcomer")).containsExactly(0L, 1L, 1L);
    assertShort(once().ship("newcomer"), shortOf(SKU, 1, 0));
    assertShort(once().ship("b"), shortOf(SKU, 2, 1));
    done(once().ship("b", units(1)));
    done(once().ship("a"));
    adjust(1);
    assertThat(backordered("a", "b", "newcomer")).containsExactly(0L, 0L, 1L);
  }

  @Test
  void whoeverLeavesTheQueueMovesUpOnlyThoseBehind() {
    stock(1, BACKORDERS);
    hold("shelf", 1);
    buy("a", 1);
    hold("b", 1);
    buy("c", 2);
    done(dibs.orders().cancel("b"));
    assertThat(backordered("a", "b", "c")).containsExactly(1L, 0L, 2L);
    done(once().refund("c", units(1)));
    advance(HOLD);
    assertThat(backordered("a", "c")).containsExactly(0L, 1L);
  }

  @Test
  void aCartKeepsItsTurnUnlessItGrows() {
    stock(1, BACKORDERS);
    assertThat(backordered(hold("cart", 4))).isEqualTo(3);
    buy("later", 1);
    assertThat(backordered(dibs.orders().amend("cart", units(3)).orThrow())).isEqualTo(2);
    adjust(1);
    assertThat(backordered("cart", "later")).containsExactly(1L, 1L);
    done(dibs.orders().amend("cart", units(4)));
    assertThat(backordered(dibs.orders().confirm("cart").orThrow())).isEqualTo(2);
    adjust(1);
    assertThat(backordered("cart", "later")).containsExactly(2L, 0L);
  }

  @Test
  void aLongQueueKeepsItsOrder() {
    int crowd = crowd(300);
    stock(0, BACKORDERS);
    buy("first", 1);
    assertWinners(
        crowd,
        Code.OUT_OF_STOCK,
        race(crowd, (at, i) -> at.async().orders().place(purchase("o" + i, 1))));
    buy("last", 1);
    adjust(crowd / 2);
    assertThat(backordered("first", "last")).containsExactly(0L, 1L);
    assertThat(all(1_000, dibs.orders()::list))
        .filteredOn(order -> backordered(order) == 0)
        .hasSize(crowd / 2);
  }

  @Test
  void eachLocationHasItsOwnQueueAndAnotherCanServeIt() {
    stock(0, BACKORDERS);
    buy("early", 1);
    done(dibs.stock().addLocation(SKU, NORTH, 0, DEFAULTS.backorderLimit(5)));
    done(place(from("a", 1, NORTH)));
    done(place(from("b", 1, NORTH)));
    done(stockOnce().adjustAt(SKU, NORTH, 1, null));
    assertThat(backordered("early", "a", "b")).containsExactly(1L, 0L, 1L);
    assertShort(once().shipFrom("early", NORTH, null), shortAt(NORTH, 1, 0));

    done(dibs.stock().addLocation(SKU, SOUTH, 1));
    assertThat(backordered(once().shipFrom("b", SOUTH, null).orThrow())).isZero();
    assertPlaces("default 0/0/1/999", "north 1/0/1/5", "south 0/0/0/0");
  }

  @Test
  void aBundleWaitsForItsParts() {
    stock(3, BACKORDERS);
    Settings pair = Settings.none().tracked(false).uses(List.of(new Use(SKU, 2)));
    dibs.stock().create("pair", 0, pair).orThrow();
    assertThat(backordered(place(NewOrder.withId("a").line("pair", 3)).orThrow())).isEqualTo(2);
    assertShort(once().ship("a"), shortOf(SKU, 6, 3));
  }
}
