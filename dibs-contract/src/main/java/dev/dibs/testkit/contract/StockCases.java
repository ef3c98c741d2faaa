package dev.dibs.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Code;
import dev.dibs.Count;
import dev.dibs.Done;
import dev.dibs.HistoryEntry;
import dev.dibs.Item;
import dev.dibs.Outcome;
import dev.dibs.Paging;
import dev.dibs.Reason;
import dev.dibs.Refused;
import dev.dibs.Settings;
import dev.dibs.Stock;
import dev.dibs.StockCalls;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Items: their totals, settings, versions and deletion. */
abstract class StockCases extends ShopCases {

  @Test
  void anItemIsCreatedOnceAndSurvivesARestart() {
    Settings settings =
        Settings.none()
            .safetyStock(1)
            .backorderLimit(2)
            .lowStockAt(3)
            .perBuyerLimit(4)
            .limitGroup("shoes")
            .paused(true)
            .opensAt(clock.instant())
            .closesAt(clock.instant().plus(HOLD));
    Done<Item> created = done(dibs.stock().create(SKU, 10, settings));

    assertThat(created.effect()).isEqualTo(Done.Effect.CREATED);
    assertThat(created.value())
        .isEqualTo(
            new Item(
                SKU,
                10,
                0,
                0,
                0,
                11,
                0,
                created.value().mark(),
                1,
                created.value().etag(),
                1,
                2,
                3L,
                4L,
                "shoes",
                true,
                clock.instant(),
                clock.instant().plus(HOLD)));
    refused(Code.ALREADY_EXISTS, rival().stock().create(SKU, 99));
    restart();
    assertThat(item()).isEqualTo(created.value());
  }

  @Test
  void everyCallOnAMissingItemNamesIt() {
    Stock stock = dibs.stock();
    assertThat(
            List.of(
                stock.get(SKU),
                stock.update(SKU, Settings.none().paused(true)),
                stock.delete(SKU),
                stock.idempotencyKey(key()).adjust(SKU, 1),
                stock.count(SKU, Count.overwrite(1)),
                stock.history(SKU, Paging.first()),
                stock.holds(SKU, Paging.first()),
                place(purchase("o", 1))))
        .containsOnly(new Refused<>(new Reason.NotFound("item", SKU)));
  }

  @Test
  void theShelfNeverGoesBelowZero() {
    long mark = stock(3).mark();
    assertShort(dibs.stock().idempotencyKey(key()).adjust(SKU, -4), shortOf(SKU, 4, 3));
    assertThat(adjust(-3).mark()).isEqualTo(mark - 3);
    assertTotals(0, 0, 0, 0, 0);
  }

  @Test
  void safetyStockIsNotSold() {
    stock(5, Settings.none().safetyStock(2));
    assertShort(place(purchase("four", 4)), shortOf(SKU, 4, 3));
    buy("three", 3);
    assertThat(adjust(-1).shortfall()).isZero();
    assertTotals(4, 0, 3, 3, 0);
  }

  @Test
  void aBackorderIsBoundedAndShipsOnlyOnceTheGoodsArrive() {
    stock(1, Settings.none().backorderLimit(2));
    buy("o", 3);
    refused(Code.OUT_OF_STOCK, place(purchase("late", 1)));
    assertThat(item().shortfall()).isZero();
    assertShort(once().ship("o"), shortOf(SKU, 3, 1));

    adjust(2);
    done(once().ship("o"));
    assertTotals(0, 0, 0, 3, 2);
  }

  @Test
  void missingStockIsAShortfallThatStopsTheSaleButBreaksNoHold() {
    stock(10);
    buy("paid", 4);
    hold("cart", 4);

    assertThat(adjust(-5).shortfall()).isEqualTo(3);
    assertShort(place(purchase("late", 1)), shortOf(SKU, 1, 0));
    done(dibs.orders().confirm("cart"));
    assertThat(adjust(4).shortfall()).isZero();
    assertTotals(9, 0, 8, 8, 1);
  }

  @Test
  void anUpdateChangesOnlyTheSettingsThatItNames() {
    stock(10, Settings.none().safetyStock(2).lowStockAt(3));
    Item updated =
        dibs.stock()
            .update(SKU, Settings.none().backorderLimit(5).clear(Settings.Name.LOW_STOCK_AT))
            .orThrow();

    assertThat(updated)
        .extracting(
            Item::safetyStock,
            Item::backorderLimit,
            Item::lowStockAt,
            Item::available,
            Item::version)
        .containsExactly(2L, 5L, null, 13L, 2L);
    assertThat(dibs.stock().update(SKU, Settings.none().safetyStock(2)))
        .isEqualTo(Done.unchanged(updated));
  }

  @Test
  void aPauseStopsTakingAndNothingElse() {
    stock(10);
    hold("a", 2);
    hold("b", 3);
    done(rival().stock().update(SKU, Settings.none().paused(true)));

    refused(Code.NOT_ON_SALE, place(purchase("o", 1)));
    refused(Code.NOT_ON_SALE, dibs.orders().amend("b", units(4)));
    done(dibs.orders().amend("b", units(1)));
    done(dibs.orders().confirm("a"));
    done(dibs.orders().cancel("b"));
    done(rival().stock().update(SKU, Settings.none().paused(false)));
    buy("o", 1);
    assertTotals(10, 0, 3, 3, 7);
  }

  @Test
  void aSaleRunsFromItsOpeningUntilJustBeforeItsClose() {
    Instant opens = clock.instant().plusSeconds(60);
    stock(10, Settings.none().opensAt(opens).closesAt(opens.plusSeconds(60)));

    clock.advance(Duration.ofMillis(59_999));
    refused(Code.NOT_ON_SALE, place(purchase("early", 1)));
    clock.advance(Duration.ofMillis(1));
    hold("first", 1);
    clock.advance(Duration.ofMillis(59_999));
    buy("last", 1);
    clock.advance(Duration.ofMillis(1));
    refused(Code.NOT_ON_SALE, place(purchase("late", 1)));
    done(dibs.orders().confirm("first"));
  }

  @Test
  void anItemIsInUseUntilItsLastUnitShips() {
    stock(5);
    hold("o", 2);
    refused(Code.IN_USE, dibs.stock().delete(SKU));
    done(dibs.orders().confirm("o"));
    refused(Code.IN_USE, dibs.stock().delete(SKU));
    done(once().ship("o"));

    done(dibs.stock().delete(SKU));
    refused(Code.NOT_FOUND, rival().stock().get(SKU));
    assertThat(history())
        .extracting(HistoryEntry::type)
        .containsExactly("created", "placed", "confirmed", "shipped", "deleted");
  }

  @Test
  void eachChangeRaisesTheVersionByOneAndOutdatesTheTag() {
    String first = stock(5).etag();
    buy("o", 1);
    Item second = item();
    StockCalls<Outcome<Item>> stale = dibs.stock().ifMatch(first);

    assertThat(second.version()).isEqualTo(2);
    refused(Code.VERSION_CONFLICT, stale.update(SKU, Settings.none().paused(true)));
    refused(Code.VERSION_CONFLICT, stale.idempotencyKey(key()).adjust(SKU, 1));
    refused(Code.VERSION_CONFLICT, stale.count(SKU, Count.overwrite(1)));
    refused(Code.VERSION_CONFLICT, stale.delete(SKU));
    assertThat(
            dibs.stock()
                .ifMatch(second.etag())
                .idempotencyKey(key())
                .adjust(SKU, 1)
                .orThrow()
                .version())
        .isEqualTo(3);
  }

  @Test
  void aTagFromBeforeADeletionNeverMatchesAgain() {
    Item old = stock(5);
    done(rival().stock().delete(SKU));
    done(rival().stock().create(SKU, 5));

    refused(Code.VERSION_CONFLICT, dibs.stock().ifMatch(old.etag()).delete(SKU));
    assertThat(item().version()).isEqualTo(old.version());
  }

  @Test
  void oneOfManyCreatorsWins() {
    assertWinners(
        1, Code.ALREADY_EXISTS, race(crowd(20), (on, i) -> on.async().stock().create(SKU, 7)));
    assertTotals(7, 0, 0, 0, 7);
  }

  @Test
  void oneOfManyWritersWithTheSameTagWins() {
    String tag = stock(5).etag();
    assertWinners(
        1,
        Code.VERSION_CONFLICT,
        race(
            crowd(20),
            (on, i) -> on.async().stock().ifMatch(tag).idempotencyKey("k" + i).adjust(SKU, 1)));
    assertTotals(6, 0, 0, 0, 6);
  }

  @Test
  void anInstanceSeesWhatAnotherJustDid() {
    stock(1);
    buy("first", 1);
    refused(Code.OUT_OF_STOCK, place(purchase("second", 1)));
    done(rival().stock().idempotencyKey(key()).adjust(SKU, 2));
    buy("second", 1);
    done(rival().orders().place(purchase("third", 1)));
    assertTotals(3, 0, 3, 3, 0);
  }
}
