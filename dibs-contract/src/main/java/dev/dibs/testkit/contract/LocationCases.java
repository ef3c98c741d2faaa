package dev.dibs.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Actions;
import dev.dibs.Audit;
import dev.dibs.Code;
import dev.dibs.Count;
import dev.dibs.Event;
import dev.dibs.Item;
import dev.dibs.Location;
import dev.dibs.Reason;
import dev.dibs.Settings;
import dev.dibs.internal.stock.Locations;
import dev.dibs.store.Key;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Keeping stock at locations: their settings, adjustments, counts and transfers. */
abstract class LocationCases extends PlaceCases {

  @Test
  void whatTheItemHadBeforeIsAtDefault() {
    stock(10, Settings.none().backorderLimit(2));
    hold("cart", 2);
    hold("left", 1);
    buy("paid", 3);
    assertThat(item().locations()).isEmpty();

    Item item = dibs.stock().addLocation(SKU, NORTH, 5).orThrow();
    assertThat(item).isEqualTo(item());
    assertPlaces("default 10/3/3/6", "north 5/0/0/5");
    assertThat(List.of(item.backorderLimit(), at("default").backorderLimit()))
        .containsExactly(0L, 2L);

    done(dibs.orders().confirm("cart"));
    done(once().ship("paid"));
    advance(HOLD);
    assertPlaces("default 7/0/2/7", "north 5/0/0/5");
    assertTotals(12, 0, 2, 5, 12);
    refused(Code.ALREADY_EXISTS, dibs.stock().addLocation(SKU, "default", 1));
    invalid("backorderLimit", dibs.stock().update(SKU, Settings.none().backorderLimit(1)));
  }

  @Test
  void anItemThatHadNothingGetsNoDefault() {
    twoPlaces(SKU, 1, 2);
    assertPlaces("north 1/0/0/1", "south 2/0/0/2");
    assertThat(all(10, dibs.stock()::list)).containsExactly(item());
  }

  @Test
  void eachLocationHasItsOwnSettings() {
    twoPlaces(SKU, 5, 5);
    set(NORTH, DEFAULTS.priority(2).safetyStock(1));
    assertPlaces("south 5/0/0/5", "north 5/0/0/4");
    assertThat(set(SOUTH, DEFAULTS.paused(true)).available()).isEqualTo(4);
    assertThat(done(dibs.stock().updateLocation(SKU, SOUTH, DEFAULTS.paused(true))).changed())
        .isFalse();
    assertThat(dibs.stock().update(SKU, Settings.none().safetyStock(3)).orThrow().available())
        .isEqualTo(1);
    assertShort(place(purchase("two", 2)), shortOf(SKU, 2, 1));
    assertThat(origins(buy("one", 1))).isEqualTo("north 1");
  }

  @Test
  void aShortfallAtOnePlaceTakesNothingFromAnother() {
    twoPlaces(SKU, 3, 4);
    hold("cart", 3);
    Item item = dibs.stock().countAt(SKU, NORTH, Count.overwrite(1)).orThrow();
    assertThat(List.of(item.available(), item.shortfall())).containsExactly(4L, 2L);
    done(dibs.orders().cancel("cart"));
    assertThat(List.of(item().available(), item().shortfall())).containsExactly(5L, 0L);
  }

  @Test
  void anAdjustmentNamesItsLocationOnceThereAreSeveral() {
    stock(0);
    done(dibs.stock().addLocation(SKU, NORTH, 1));
    adjust(2);
    done(dibs.stock().count(SKU, Count.atMark(4, item().mark())));
    done(dibs.stock().addLocation(SKU, SOUTH, 1));
    invalid("location", stockOnce().adjust(SKU, 1));
    invalid("location", dibs.stock().count(SKU, Count.overwrite(1)));
    assertThat(refused(Code.NOT_FOUND, stockOnce().adjustAt(SKU, "west", 1, null)))
        .isEqualTo(new Reason.NotFound("location", SKU + "/west"));
    assertShort(stockOnce().adjustAt(SKU, SOUTH, -2, null), shortAt(SOUTH, 2, 1));
    done(stockOnce().adjustAt(SKU, SOUTH, 6, "delivery"));
    assertPlaces("north 4/0/0/4", "south 7/0/0/7");
    assertTotals(11, 0, 0, 0, 11);
  }

  @Test
  void freeOnlyRemovesNothingThatWasPromised() {
    stock(5);
    buy("paid", 3);
    assertShort(stockOnce().adjustFree(SKU, null, -3, null), shortOf(SKU, 3, 2));
    done(dibs.stock().addLocation(SKU, NORTH, 9));
    assertShort(stockOnce().adjustFree(SKU, "default", -3, null), shortAt("default", 3, 2));
    done(stockOnce().adjustFree(SKU, "default", -2, null));
    assertPlaces("default 3/0/3/0", "north 9/0/0/9");
  }

  @Test
  void aCountRestsOnTheMarkOrTheJournalOfItsOwnLocation() {
    twoPlaces(SKU, 10, 10);
    buy("paid", 4);
    long north = at(NORTH).mark();
    clock.advance(Duration.ofSeconds(1));
    Instant counted = clock.instant();
    clock.advance(Duration.ofSeconds(1));
    done(once().ship("paid"));
    done(stockOnce().transfer(SKU, SOUTH, NORTH, 1));
    clock.advance(Duration.ofSeconds(1));
    fixture.catchUp();

    refused(Code.STALE_COUNT, dibs.stock().countAt(SKU, SOUTH, Count.atMark(9, north)));
    done(dibs.stock().countAt(SKU, NORTH, Count.atMark(9, north)));
    done(dibs.stock().countAt(SKU, SOUTH, Count.asOf(20, counted)));
    assertPlaces("north 6/0/0/6", "south 19/0/0/19");
    assertThat(done(dibs.stock().countAt(SKU, NORTH, Count.atMark(9, north))).changed()).isFalse();
    refused(Code.STALE_COUNT, dibs.stock().countAt(SKU, NORTH, Count.asOf(1, counted)));
    assertTotals(25, 0, 0, 4, 25);
  }

  @Test
  void aTransferNeverSellsTwice() {
    twoPlaces(SKU, 5, 0);
    buy("paid", 5);
    assertShort(stockOnce().transfer(SKU, NORTH, SOUTH, 5), shortAt(NORTH, 5, 0));
    assertShort(rival().orders().place(purchase("late", 1)), shortOf(SKU, 1, 0));
  }

  @Test
  void aTransferRacingSalesLosesNoUnit() {
    int units = crowd(40);
    twoPlaces(SKU, units, 0);
    set(SOUTH, DEFAULTS.paused(true));
    List<Boolean> won =
        race(
            2 * units,
            (at, i) ->
                i % 3 == 0
                    ? at.async()
                        .stock()
                        .idempotencyKey("van-" + i)
                        .transfer(SKU, NORTH, SOUTH, 1)
                        .thenApply(moved -> moved.isDone())
                    : at.async()
                        .orders()
                        .place(purchase("o" + i, 1))
                        .thenApply(sold -> sold.isDone()));
    assertThat(won).filteredOn(done -> done).hasSize(units);
    assertThat(at(NORTH).onHand()).isEqualTo(item().committed());
    assertThat(item().onHand()).isEqualTo(units);
  }

  @Test
  void goodsInTransitAreAPausedLocation() {
    twoPlaces(SKU, 5, 0);
    done(dibs.stock().addLocation(SKU, "van", 0, DEFAULTS.paused(true)));
    invalid("idempotencyKey", dibs.stock().transfer(SKU, NORTH, "van", 5));
    Item left =
        dibs.stock().idempotencyKey("out").transfer(SKU, NORTH, "van", 5, "run 7").orThrow();
    assertThat(List.of(left.onHand(), left.available())).containsExactly(5L, 0L);
    done(stockOnce().transfer(SKU, "van", SOUTH, 5));
    assertThat(dibs.stock().idempotencyKey("out").transfer(SKU, NORTH, "van", 5, "run 7").orThrow())
        .isEqualTo(left);
    assertPlaces("north 0/0/0/0", "south 5/0/0/5", "van 0/0/0/0");

    assertThat(eventTypes(SKU))
        .endsWith("item.transferred", "item.sold_out", "item.transferred", "item.back_in_stock");
    Event last =
        events().stream().filter(event -> event.type().equals("item.transferred")).toList().get(1);
    assertThat(last.data().toString()).contains("van", SOUTH, "-5");
    assertThat(history().get(history().size() - 1).locations())
        .containsExactly(new Location.Delta("van", -5, 0, 0), new Location.Delta(SOUTH, 5, 0, 0));
  }

  @Test
  void aTransactionChangesAllLocationsOrNone() {
    stock(4);
    refused(
        Code.TRANSACTION_CANCELLED,
        dibs.transact(
            key(),
            Actions.stock().addLocation(SKU, NORTH, 1),
            Actions.orders().place(purchase("big", 6))));
    assertThat(item().locations()).isEmpty();
    done(
        dibs.transact(
            key(),
            Actions.stock().addLocation(SKU, NORTH, 1),
            Actions.stock().transfer(SKU, "default", NORTH, 2),
            Actions.orders().place(purchase("fits", 3))));
    assertPlaces("default 2/0/0/2", "north 3/0/3/0");
  }

  @Test
  void aLocationGoesWithItsStockOnceNothingIsPromisedThere() {
    twoPlaces(SKU, 2, 3);
    buy("paid", 1);
    refused(Code.IN_USE, dibs.stock().deleteLocation(SKU, NORTH));
    done(once().ship("paid"));
    done(dibs.stock().deleteLocation(SKU, NORTH));
    refused(Code.NOT_FOUND, dibs.stock().deleteLocation(SKU, NORTH));
    done(once().takeBack("paid", true));
    assertPlaces("south 4/0/0/4");

    assertThat(dibs.stock().deleteLocation(SKU, SOUTH).orThrow().locations()).isEmpty();
    adjust(3);
    assertTotals(3, 0, 0, 0, 3);
  }

  @Test
  void aDeletedItemLeavesNoLocationToItsSuccessor() {
    twoPlaces(SKU, 2, 3);
    assertThat(dibs.stock().delete(SKU).orThrow().locations()).hasSize(2);
    twoPlaces(SKU, 1, 0);
    assertPlaces("north 1/0/0/1", "south 0/0/0/0");
  }

  @Test
  void onlyAReadOfTheItemListsVeryManyLocations() {
    stock(0);
    // More than DynamoDB reads at one moment.
    List<String> shops = names("shop", fixture.scale() < 1 ? 75 : 120);
    shops.forEach(shop -> done(dibs.stock().addLocation(SKU, shop, 1)));
    String last = shops.get(shops.size() - 1);
    assertThat(stockOnce().adjustAt(SKU, last, 4, null).orThrow().locations())
        .extracting(Location::location)
        .containsExactly(last);
    assertThat(all(10, dibs.stock()::list).get(0).locations()).isEmpty();
    assertThat(item().locations()).extracting(Location::location).isEqualTo(shops);

    assertThat(origins(buy("five", 5))).isEqualTo(last + " 5");
    assertThat(origins(buy("two", 2))).isEqualTo("shop000 1, shop001 1");
  }

  @Test
  void badInputNamesItsField() {
    twoPlaces(SKU, 1, 1);
    invalid("location", dibs.stock().addLocation(SKU, " west", 1));
    invalid("onHand", dibs.stock().addLocation(SKU, "west", -1));
    invalid("safetyStock", dibs.stock().updateLocation(SKU, NORTH, DEFAULTS.safetyStock(-1)));
    invalid("to", stockOnce().transfer(SKU, NORTH, NORTH, 1));
    invalid("quantity", stockOnce().transfer(SKU, NORTH, SOUTH, 0));
    invalid("tracked", dibs.stock().update(SKU, Settings.none().tracked(false)));
    refused(Code.NOT_FOUND, stockOnce().transfer(SKU, NORTH, "west", 1));
    refused(Code.NOT_FOUND, dibs.stock().updateLocation(SKU, "west", DEFAULTS.priority(1)));
    refused(Code.NOT_FOUND, dibs.stock().addLocation("other", NORTH, 1));
    assertThat(item().version()).isEqualTo(3);
  }

  @Test
  void theAuditFindsADamagedLocation() {
    damaged = true;
    twoPlaces(SKU, 5, 5);
    hold("cart", 2);
    fixture.calm();
    SampleShop.rewrite(
        store,
        Key.of(Locations.KIND, SKU, NORTH),
        json -> json.replace("\"held\":2", "\"held\":5"));
    fixture.catchUp();
    assertThat(dibs.audit().orThrow().problems())
        .extracting(Audit.Problem::message)
        .containsExactlyInAnyOrder(
            "location 'sneaker' (north): held is 5, but 2 by its history",
            "location 'sneaker' (north): held is 5, but 2 by its orders",
            "location 'sneaker' (north): stocked is 1, but 0 by its figures");
  }
}
