package dev.dibs.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Actions;
import dev.dibs.Code;
import dev.dibs.Count;
import dev.dibs.Item;
import dev.dibs.Outcome;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Counts of the shelf, which may arrive late or twice. */
abstract class CountCases extends ShopCases {
  private static final Duration MINUTE = Duration.ofMinutes(1);

  private Outcome<Item> count(Count count) {
    fixture.catchUp();
    return dibs.stock().count(SKU, count);
  }

  private void sellAndShip(String id, long quantity) {
    buy(id, quantity);
    done(once().ship(id));
  }

  @Test
  void aStaleFormErasesNoSale() {
    Item form = stock(20);
    sellAndShip("o", 4);

    refused(Code.VERSION_CONFLICT, dibs.stock().ifMatch(form.etag()).count(SKU, Count.tagged(20)));
    done(count(Count.atMark(25, form.mark())));
    done(count(Count.atMark(25, form.mark())));
    assertTotals(21, 0, 0, 4, 21);
  }

  @Test
  void aCountResellsNoPaidUnit() {
    stock(100);
    buy("o", 10);
    done(count(Count.overwrite(100)));
    assertTotals(100, 0, 10, 10, 90);
  }

  @Test
  void aCountMustSayWhatItRestsOn() {
    String tag = stock(5).etag();
    refused(Code.PRECONDITION_REQUIRED, count(Count.tagged(7)));
    refused(Code.PRECONDITION_REQUIRED, dibs.stock().ifMatch("*").count(SKU, Count.tagged(7)));
    assertThat(dibs.stock().ifMatch(tag).count(SKU, Count.tagged(7)).orThrow().onHand())
        .isEqualTo(7);
  }

  @Test
  void theMarkFollowsTheShelfButNotItsCounts() {
    assertThat(stock(10).mark()).isZero();
    adjust(5);
    sellAndShip("o", 3);
    done(once().takeBack("o", units(1), true));
    done(once().takeBack("o", units(1), false));
    buy("unshipped", 2);
    assertThat(count(Count.overwrite(50)).orThrow().mark()).isEqualTo(5 - 3 + 1);
  }

  @Test
  void aCountAsOfATimeKeepsWhatMovedSince() {
    stock(20);
    clock.advance(MINUTE);
    adjust(5);
    clock.advance(MINUTE);
    Instant counted = clock.instant();
    clock.advance(MINUTE);
    sellAndShip("o", 4);
    clock.advance(MINUTE);
    adjust(1);
    restart();

    assertThat(count(Count.asOf(30, counted)).orThrow().onHand()).isEqualTo(27);
    assertThat(count(Count.asOf(30, counted)).orThrow().onHand()).isEqualTo(27);
    refused(Code.STALE_COUNT, count(Count.asOf(99, counted.minusMillis(1))));
    assertTotals(27, 0, 0, 4, 27);
  }

  @Test
  void aCountAsOfATimeAllowsForChangesInTheSameCommit() {
    stock(20);
    clock.advance(MINUTE);
    Instant counted = clock.instant();
    clock.advance(MINUTE);
    fixture.catchUp();

    List<Outcome<?>> outcomes =
        dibs.batch(
            List.of(
                Actions.stock().idempotencyKey(key()).adjust(SKU, -3),
                Actions.transaction(
                    key(),
                    List.of(
                        Actions.stock().adjust(SKU, -2),
                        Actions.stock().count(SKU, Count.asOf(10, counted))))));

    assertThat(outcomes).allMatch(Outcome::isDone);
    assertTotals(5, 0, 0, 0, 5);
  }

  @Test
  void aCountAsOfATimeIgnoresAnEarlierItemOfTheSameSku() {
    stock(5);
    Instant counted = clock.instant();
    clock.advance(MINUTE);
    adjust(7);
    done(dibs.stock().delete(SKU));
    clock.advance(MINUTE);
    stock(5);
    adjust(2);

    assertThat(count(Count.asOf(10, counted)).orThrow().onHand()).isEqualTo(12);
  }

  @Test
  void aMarkThatTheItemNeverHadMakesNoStock() {
    stock(500);
    sellAndShip("o", 500);
    long oldMark = dibs.stock().delete(SKU).orThrow().mark();
    stock(10);
    adjust(-2);
    adjust(5);
    adjust(-3);
    restart();

    refused(Code.STALE_COUNT, count(Count.atMark(10, oldMark)));
    refused(Code.STALE_COUNT, count(Count.atMark(10, 4)));

    assertThat(count(Count.atMark(10, -2)).orThrow().onHand()).isEqualTo(12);
    assertThat(count(Count.atMark(10, 3)).orThrow().onHand()).isEqualTo(7);
  }

  @Test
  void aLowCountStopsAtZeroAndShowsTheShortfall() {
    stock(10);
    sellAndShip("gone", 4);
    buy("paid", 3);

    assertThat(count(Count.atMark(2, 0)).orThrow())
        .extracting(Item::onHand, Item::shortfall)
        .containsExactly(0L, 3L);
    assertThat(eventTypes(SKU))
        .containsExactly("item.created", "item.counted", "item.sold_out", "item.shortfall");
  }
}
