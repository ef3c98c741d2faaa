package dev.dibs.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Code;
import dev.dibs.Line;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import dev.dibs.Reason;
import dev.dibs.Settings;
import dev.dibs.Use;
import dev.dibs.internal.stock.Directory;
import dev.dibs.internal.stock.Locations;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Which locations serve an order, and how its later steps move them. */
abstract class RoutingCases extends PlaceCases {

  @Test
  void enoughStockInTwoPlacesIsSplitUnlessThatIsForbidden() {
    twoPlaces(SKU, 1, 1);
    assertShort(place(purchase("whole", 2).split(false)), shortAt(NORTH, 2, 1));
    assertThat(origins(buy("split", 2))).isEqualTo("north 1, south 1");
    assertThat(origins(order("split"))).isEqualTo("north 1, south 1");
    assertPlaces("north 1/0/1/0", "south 1/0/1/0");
    assertThat(eventTypes(SKU)).endsWith("item.sold_out");
  }

  @Test
  void oneLocationThatHasTheWholeOrderComesBeforePriority() {
    twoPlaces(SKU, 5, 5);
    twoPlaces("sock", 1, 3);
    dibs.stock().create("guide", 9).orThrow();
    assertThat(
            origins(
                place(purchase("a", 1).line("sock", 2).line("guide", 1).split(false)).orThrow()))
        .isEqualTo("south 1; south 2; ");
    assertThat(origins(place(purchase("b", 5).line("sock", 2)).orThrow()))
        .isEqualTo("north 5; north 1, south 1");
  }

  @Test
  void linesThatNoOneLocationHasAreRefusedTogether() {
    twoPlaces(SKU, 2, 0);
    twoPlaces("sock", 0, 2);
    assertShort(
        place(purchase("a", 1).line("sock", 1).split(false)),
        new Reason.Shortage("sock", null, 1, 0, NORTH));
  }

  @Test
  void aShelfComesBeforeABackorder() {
    twoPlaces(SKU, 1, 2);
    set(NORTH, DEFAULTS.backorderLimit(9));
    assertThat(origins(buy("a", 2))).isEqualTo("south 2");
    done(stockOnce().adjustAt(SKU, SOUTH, 1, null));
    Order order = buy("b", 4);
    assertThat(origins(order)).isEqualTo("north 3, south 1");
    assertThat(((Order.ItemPart) order.lines().get(0)).backordered()).isEqualTo(2);
  }

  @Test
  void aLineKeepsToItsLocationsInItsOwnOrder() {
    twoPlaces(SKU, 3, 3);
    done(dibs.stock().addLocation(SKU, "west", 9));
    assertThat(origins(place(from("a", 1, SOUTH, NORTH)).orThrow())).isEqualTo("south 1");
    assertShort(place(from("b", 6, SOUTH, NORTH, "abroad")), shortOf(SKU, 6, 5));
    assertThat(origins(place(from("b", 4, SOUTH, NORTH)).orThrow())).isEqualTo("south 2, north 2");

    refused(Code.NOT_FOUND, place(from("c", 1, "abroad")));
    invalid("lines[0].locations", place(from("c", 1)));
    invalid("lines[0].locations[1]", place(from("c", 1, NORTH, "")));
    invalid("lines", place(from("c", 1, NORTH).line(SKU, 1)));
    invalid("lines", once().ship("a", List.of(Line.item(SKU, 1, List.of(NORTH)))));
  }

  @Test
  void anItemWithoutLocationsIsAtDefault() {
    stock(2);
    refused(Code.NOT_FOUND, place(from("a", 1, NORTH)));
    done(place(from("a", 1, NORTH, "default")));
    assertThat(done(place(from("a", 1, NORTH, "default"))).replayed()).isTrue();
  }

  @Test
  void aReplayGoesByWhatWasAskedAndNotByWhatWasChosen() {
    twoPlaces(SKU, 1, 1);
    Order first = place(from("a", 1, SOUTH, NORTH).split(false)).orThrow();
    assertThat(place(from("a", 1, SOUTH, NORTH).split(false)).orThrow()).isEqualTo(first);
    assertThat(refused(Code.KEY_REUSED, place(from("a", 1, SOUTH, NORTH))).message())
        .endsWith("split");
    assertThat(refused(Code.KEY_REUSED, place(from("a", 1, SOUTH).split(false))).message())
        .endsWith("lines");
    buy("b", 1);
    assertThat(done(place(purchase("b", 1).split(true))).replayed()).isTrue();
  }

  @Test
  void aCartKeepsItsPlacesUnlessOneCanServeAllThatItGrowsTo() {
    twoPlaces(SKU, 2, 4);
    hold("cart", 1);
    assertThat(origins(dibs.orders().amend("cart", units(3)).orThrow())).isEqualTo("south 3");
    assertThat(origins(dibs.orders().amend("cart", units(5)).orThrow()))
        .isEqualTo("south 4, north 1");
    set(SOUTH, DEFAULTS.paused(true));
    assertThat(origins(dibs.orders().confirm("cart", units(2)).orThrow())).isEqualTo("south 2");
    assertPlaces("north 2/0/0/2", "south 4/0/2/0");
    assertTotals(6, 0, 2, 2, 2);
  }

  @Test
  void anOrderThatMayNotBeSplitStaysSo() {
    twoPlaces(SKU, 2, 2);
    done(place(cart("cart", 2).split(false)));
    assertShort(dibs.orders().amend("cart", units(3)), shortAt(NORTH, 3, 2));
    advance(HOLD);
    assertPlaces("north 2/0/0/2", "south 2/0/0/2");
    done(place(from("a", 1, NORTH)));
    done(place(from("b", 1, SOUTH)));
    refused(Code.HOLD_EXPIRED, dibs.orders().confirmOrRetake("cart"));
  }

  @Test
  void shippingFromElsewhereMovesThePromiseIfUnitsAreFree() {
    twoPlaces(SKU, 3, 3);
    buy("paid", 3);
    done(place(from("other", 1, SOUTH)));
    assertShort(once().shipFrom("paid", SOUTH, null), shortAt(SOUTH, 3, 2));
    refused(Code.NOT_FOUND, once().shipFrom("paid", "west", null));
    assertThat(origins(once().shipFrom("paid", SOUTH, units(2)).orThrow()))
        .isEqualTo("north 1, south 2");
    assertPlaces("north 3/0/1/2", "south 1/0/1/0");
    done(once().ship("paid"));
    assertPlaces("north 2/0/0/2", "south 1/0/1/0");
    assertTotals(3, 0, 1, 4, 2);
  }

  @Test
  void returnsGoBackToWhereTheyCameFromOrToTheLocationNamed() {
    twoPlaces(SKU, 2, 2);
    buy("paid", 4);
    done(once().refund("paid", units(1)));
    assertPlaces("north 2/0/2/0", "south 2/0/1/1");
    done(once().ship("paid"));
    done(once().takeBack("paid", units(1), true));
    assertPlaces("north 1/0/0/1", "south 1/0/0/1");
    done(once().takeBackAt("paid", SOUTH, null, true));
    assertPlaces("north 1/0/0/1", "south 3/0/0/3");
    assertTotals(4, 0, 0, 0, 4);
  }

  @Test
  void thePartsOfABundleComeFromTheLocationsOfItsLine() {
    twoPlaces(SKU, 6, 6);
    Settings box = Settings.none().tracked(false).uses(List.of(new Use(SKU, 2)));
    dibs.stock().create("box", 0, box).orThrow();
    done(place(NewOrder.withId("a").line(Line.item("box", 2, List.of(SOUTH)))));
    assertPlaces("north 6/0/0/6", "south 6/0/4/2");
    assertThat(dibs.stock().get("box").orThrow().available()).isEqualTo(4);
    done(once().shipFrom("a", NORTH, List.of(Line.item("box", 1))));
    done(once().refund("a"));
    assertPlaces("north 4/0/0/4", "south 6/0/0/6");
  }

  @Test
  void aSaleAtOneLocationWritesNoOther() {
    twoPlaces(SKU, 1, 5);
    List<Key> others = List.of(Key.of(Locations.KIND, SKU, SOUTH), Key.of(Directory.KIND, SKU));
    fixture.calm();
    Map<Key, Entry> before = store.load(others);
    buy("last", 1);
    assertThat(store.load(others)).hasSize(2).isEqualTo(before);
  }

  @Test
  void aCrowdEmptiesEveryLocationAndNoMore() {
    int each = crowd(60);
    twoPlaces(SKU, each, each);
    assertWinners(
        2 * each,
        Code.OUT_OF_STOCK,
        race(3 * each, (at, i) -> at.async().orders().place(purchase("o" + i, 1))));
    assertThat(List.of(at(NORTH).committed(), at(SOUTH).committed())).containsOnly((long) each);
    assertThat(eventTypes(SKU)).containsOnlyOnce("item.sold_out");
  }

  @Test
  void anInstanceSeesTheLocationsThatItsRivalChanged() {
    twoPlaces(SKU, 9, 9);
    buy("a", 1);
    done(rival().stock().addLocation(SKU, "west", 9, DEFAULTS.priority(-1)));
    assertThat(origins(buy("b", 1))).isEqualTo("west 1");
    done(rival().stock().updateLocation(SKU, "west", DEFAULTS.paused(true)));
    assertThat(origins(buy("c", 1))).isEqualTo("north 1");
  }
}
