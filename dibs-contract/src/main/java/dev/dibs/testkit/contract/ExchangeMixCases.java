package dev.dibs.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Code;
import dev.dibs.Line;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import dev.dibs.Outcome;
import dev.dibs.Paging;
import dev.dibs.Settings;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Exchanges and unshipments where there are locations, backorders and bundles. */
abstract class ExchangeMixCases extends PlaceCases {
  private static final List<Line> NOTHING = List.of();

  private static List<Line> of(String sku, long quantity) {
    return List.of(Line.item(sku, quantity));
  }

  private static List<Line> unitsAt(long quantity, String location) {
    return List.of(Line.item(SKU, quantity, List.of(location)));
  }

  private Outcome<Order> exchange(List<Line> give, List<Line> take) {
    return once().exchange("o", give, take);
  }

  private void bundle(String sku, long each) {
    done(dibs.stock().createUntracked(sku, Settings.none().uses(SKU, each)));
  }

  private List<Long> backordered(String... ids) {
    return Stream.of(ids)
        .map(id -> ((Order.ItemPart) order(id).lines().get(0)).backordered())
        .toList();
  }

  @Test
  void moreUnitsComeFromTheLocationsThatTheLineAllows() {
    twoPlaces(SKU, 5, 3);
    done(place(from("o", 2, SOUTH)));
    done(once().ship("o", units(1)));

    assertShort(exchange(NOTHING, units(2)), shortOf(SKU, 3, 2));
    done(exchange(NOTHING, units(1)));
    assertPlaces("north 5/0/0/5", "south 2/0/2/0");
    invalid("take", exchange(NOTHING, unitsAt(1, NORTH)));
    invalid("give", exchange(unitsAt(1, SOUTH), NOTHING));

    assertThat(origins(exchange(units(2), unitsAt(2, NORTH)).orThrow()))
        .isEqualTo("south 1, north 2");
    assertPlaces("north 5/0/2/3", "south 2/0/0/2");
    done(once().ship("o"));
    done(once().takeBack("o", true));
    assertPlaces("north 5/0/0/5", "south 3/0/0/3");
  }

  @Test
  void anOrderThatMayNotBeSplitStaysInOnePlace() {
    twoPlaces(SKU, 2, 3);
    done(place(purchase("o", 2).split(false)));

    refused(Code.OUT_OF_STOCK, exchange(NOTHING, units(2)));
    assertThat(origins(exchange(NOTHING, units(1)).orThrow())).isEqualTo("south 3");
    assertPlaces("north 2/0/0/2", "south 3/0/3/0");
  }

  @Test
  void anUnshipmentGoesBackToWhereItLeftOrToWhereItIsTold() {
    twoPlaces(SKU, 1, 2);
    buy("o", 3);
    done(once().ship("o"));

    done(once().unshipAt("o", SOUTH, units(1)));
    assertPlaces("north 0/0/0/0", "south 1/0/1/0");
    refused(Code.NOT_FOUND, once().unshipAt("o", "west", units(1)));
    done(once().unship("o"));
    assertPlaces("north 1/0/1/0", "south 2/0/2/0");

    done(once().ship("o"));
    done(dibs.stock().deleteLocation(SKU, NORTH));
    assertThat(origins(once().unship("o").orThrow())).isEqualTo("south 3");
    assertPlaces("south 3/0/3/0");
  }

  @Test
  void neitherCallLetsABackorderJumpTheQueue() {
    stock(1, Settings.none().backorderLimit(10));
    buy("first", 1);
    buy("o", 1);
    buy("last", 1);
    done(once().ship("first"));
    done(once().unship("first"));
    assertThat(backordered("first", "o", "last")).containsExactly(0L, 1L, 1L);
    refused(Code.OUT_OF_STOCK, once().ship("o"));

    done(exchange(units(1), units(1)));
    adjust(1);
    assertThat(backordered("o", "last")).containsExactly(0L, 1L);
    done(exchange(NOTHING, units(1)));
    adjust(1);
    assertThat(backordered("o", "last")).containsExactly(1L, 0L);
    assertThat(dibs.orders().listOpen(SKU, Paging.first()).orThrow().values())
        .containsExactly(order("first"), order("o"), order("last"));
    done(exchange(units(1), NOTHING));
    done(once().ship("o"));
  }

  @Test
  void ticketsOfOneQuotaAreSwappedWhenItIsSoldOutAndClosed() {
    stock(2);
    bundle("adult", 1);
    bundle("child", 1);
    done(place(NewOrder.withId("o").line("adult", 2)));
    done(dibs.stock().update(SKU, Settings.none().closesAt(clock.instant())));

    assertThat(exchange(of("adult", 1), of("child", 1)).orThrow().lines())
        .extracting(Order.Part::quantity)
        .containsExactly(1L, 1L);
    refused(Code.NOT_ON_SALE, exchange(of("adult", 1), of("child", 2)));
    refused(Code.EXCEEDS_ORDER, exchange(units(1), NOTHING));
    assertThat(dibs.orders().listOpen(SKU, Paging.first()).orThrow().values())
        .containsExactly(order("o"));
    done(once().refund("o", of("child", 1)));
    assertTotals(2, 0, 1, 1, 1);
  }

  @Test
  void aCaseIsExchangedForItsBottlesAndItsPartsAreUnshippedWithIt() {
    twoPlaces(SKU, 13, 0);
    bundle("case", 6);
    done(place(NewOrder.withId("o").line("case", 2)));
    done(once().ship("o", of("case", 1)));

    refused(Code.OUT_OF_STOCK, exchange(of("case", 1), units(8)));
    assertThat(exchange(of("case", 1), units(7)).orThrow().lines())
        .extracting(Order.Part::quantity)
        .containsExactly(1L, 7L);
    assertTotals(7, 0, 7, 13, 0);
    done(once().unship("o"));
    assertTotals(13, 0, 13, 13, 0);
    assertThat(dibs.stock().get("case").orThrow().onHand()).isZero();
    assertThat(exchange(units(7), of("case", 1)).orThrow().lines()).hasSize(1);
    assertPlaces("north 13/0/12/1", "south 0/0/0/0");
  }

  @Test
  void aBundleThatGrowsTakesTodaysPartsUnlessSomeHaveShipped() {
    stock(20);
    bundle("case", 2);
    done(place(NewOrder.withId("o").line("case", 3)));
    done(once().ship("o", of("case", 1)));
    done(dibs.stock().update("case", Settings.none().uses(SKU, 5)));

    invalid("take", exchange(NOTHING, of("case", 1)));
    done(exchange(of("case", 1), NOTHING));
    assertTotals(18, 0, 2, 4, 16);
    done(once().unship("o"));
    done(exchange(NOTHING, of("case", 1)));
    assertTotals(20, 0, 15, 15, 5);
    assertThat(once().refund("o").orThrow().state()).isEqualTo(Order.State.CANCELLED);
    assertTotals(20, 0, 0, 0, 20);
  }

  @Test
  void aSeatThatUsesAQuotaCarriesItAlong() {
    stock(2);
    done(dibs.pools().addUnits(POOL, List.of("A1", "A2", "A3"), Settings.none().uses(SKU, 1)));
    done(place(NewOrder.withId("o").unit(POOL, "A1").unit(POOL, "A2")));
    done(once().refund("o", List.of(Line.unit(POOL, "A1"))));

    done(exchange(NOTHING, List.of(Line.unit(POOL, "A1"))));
    refused(Code.OUT_OF_STOCK, exchange(NOTHING, List.of(Line.unit(POOL, "A3"))));
    done(exchange(List.of(Line.unit(POOL, "A2")), List.of(Line.unit(POOL, "A3"))));
    assertThat(once().refund("o").orThrow().state()).isEqualTo(Order.State.CANCELLED);
    assertTotals(2, 0, 0, 0, 2);
  }
}
