package dev.dibs.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Amendment;
import dev.dibs.Code;
import dev.dibs.HistoryEntry;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import dev.dibs.Outcome;
import dev.dibs.Settings;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Carts that gain a buyer, empty out and come back, and what callers attach to orders. */
abstract class CartCases extends ShopCases {
  private static final Amendment RETAKE = Amendment.none().orRetake();
  private static final Amendment ANN = Amendment.none().buyer("ann");

  private Outcome<Order> amend(String id, Amendment changes) {
    return dibs.orders().amend(id, changes);
  }

  @Test
  void aGuestWhoSignsInIsHeldToTheLimit() {
    stock(5, Settings.none().perBuyerLimit(1));
    done(dibs.stock().create("sock", 5));
    done(place(purchase("first", 1).buyer("ann")));
    NewOrder guest = NewOrder.withId("c").line("sock", 1).holdFor(HOLD);
    Order before = place(guest).orThrow();

    refused(Code.BUYER_LIMIT, amend("c", ANN.lines(units(1))));
    assertThat(order("c")).isEqualTo(before);

    assertThat(amend("c", Amendment.none().buyer("bo").lines(units(1))).orThrow().buyer())
        .isEqualTo("bo");
    assertThat(all(10, paging -> dibs.orders().listOf("bo", paging))).containsExactly(order("c"));
    assertThat(done(place(guest)).replayed()).isTrue();
    assertThat(refused(Code.KEY_REUSED, place(guest.buyer("bo"))).message()).endsWith("in: buyer");
    invalid("buyer", amend("c", ANN));
  }

  @Test
  void aLimitSetAfterTheGuestTookTheUnitsCountsAtSignIn() {
    stock(5);
    hold("big", 3);
    hold("small", 2);
    done(dibs.stock().update(SKU, Settings.none().perBuyerLimit(2)));

    refused(Code.BUYER_LIMIT, amend("big", ANN));
    done(amend("small", ANN));
    done(dibs.orders().cancel("big"));
    refused(Code.BUYER_LIMIT, place(purchase("more", 1).buyer("ann")));
    assertTotals(5, 2, 0, 0, 3);
  }

  @Test
  void guestsWhoSignInAtOnceShareOneLimit() {
    stock(100, Settings.none().perBuyerLimit(2));
    done(dibs.stock().create("sock", 100));
    names("c", 10).forEach(id -> done(place(NewOrder.withId(id).line("sock", 1).holdFor(HOLD))));

    assertWinners(
        2,
        Code.BUYER_LIMIT,
        race(10, (on, i) -> on.async().orders().amend("c%03d".formatted(i), ANN.lines(units(1)))));
  }

  @Test
  void anEmptyCartLivesOnButCannotBeBought() {
    stock(2);
    hold("c", 2);
    invalid("lines", amend("c", Amendment.none()));

    assertThat(dibs.orders().amend("c", List.of()).orThrow().lines()).isEmpty();
    assertTotals(2, 0, 0, 0, 2);
    refused(Code.EXCEEDS_ORDER, dibs.orders().confirm("c"));
    refused(Code.ORDER_NOT_CONFIRMED, once().ship("c"));
    advance(HOLD);
    refused(Code.EXCEEDS_ORDER, dibs.orders().confirmOrRetake("c"));

    done(amend("c", RETAKE.lines(units(1))));
    done(dibs.orders().confirm("c"));
    assertTotals(2, 0, 1, 1, 1);
  }

  @Test
  void theShopperComesBack() {
    stock(3);
    seats("A1", "A2");
    Order first = place(cart("c", 2).unit(POOL, "A2")).orThrow();
    advance(HOLD);
    refused(Code.HOLD_EXPIRED, dibs.orders().amend("c", units(2)));

    Order again = amend("c", RETAKE.holdFor(Duration.ofMinutes(1))).orThrow();
    assertThat(again.state()).isEqualTo(Order.State.HELD);
    assertThat(again.lines()).isEqualTo(first.lines());
    assertThat(again.expiresAt()).isEqualTo(clock.instant().plusSeconds(60));
    assertThat(all(10, paging -> dibs.stock().holds(SKU, paging))).containsExactly(again);
    assertTotals(3, 2, 0, 0, 1);

    clock.advance(Duration.ofMinutes(1));
    assertThat(amend("c", RETAKE.lines(units(3))).orThrow().expiresAt())
        .as("without a sweep between, and as long as at first")
        .isEqualTo(clock.instant().plus(HOLD));
    assertTotals(3, 3, 0, 0, 0);
    assertThat(eventTypes("c"))
        .containsExactly(
            "order.placed", "order.expired", "order.amended", "order.expired", "order.amended");
  }

  @Test
  void aCartComesBackOnlyWithinItsCapAndWhileItsUnitsAreThere() {
    stock(2);
    Instant cap = clock.instant().plus(HOLD).plusSeconds(30);
    done(place(cart("c", 2).holdAtMost(HOLD.plusSeconds(30))));
    advance(HOLD);
    buy("rival", 1);

    assertShort(amend("c", RETAKE), shortOf(SKU, 2, 1));
    assertThat(amend("c", RETAKE.lines(units(1))).orThrow().expiresAt()).isEqualTo(cap);
    advance(Duration.ofSeconds(30));
    refused(Code.HOLD_EXPIRED, amend("c", RETAKE));
    done(dibs.orders().cancel("c"));
    refused(Code.ORDER_CANCELLED, amend("c", RETAKE));
  }

  @Test
  void aLiveCartIsExtendedByTheCallThatWouldBringItBack() {
    stock(2);
    hold("c", 1);
    Amendment longer = RETAKE.holdFor(HOLD.multipliedBy(2));

    assertThat(amend("c", longer).orThrow().expiresAt())
        .isEqualTo(clock.instant().plus(HOLD.multipliedBy(2)));
    done(dibs.stock().update(SKU, Settings.none().paused(true)));
    advance(HOLD);
    refused(Code.NOT_ON_SALE, amend("c", longer));
  }

  @Test
  void aHoldUntilATimeIsReplayedAtAnyOther() {
    stock(2);
    Instant end = clock.instant().plusSeconds(90);
    NewOrder cart = purchase("c", 1).holdUntil(end);
    invalid("holdUntil", place(cart.holdFor(HOLD)));
    invalid("holdUntil", place(cart.holdUntil(clock.instant())));
    invalid("maxHold", place(cart.holdAtMost(Duration.ofSeconds(89))));

    assertThat(place(cart).orThrow().expiresAt()).isEqualTo(end);
    advance(Duration.ofSeconds(89));
    assertThat(done(place(cart)).replayed()).isTrue();
    refused(Code.KEY_REUSED, place(cart.holdUntil(end.plusSeconds(1))));
    advance(Duration.ofSeconds(1));
    refused(Code.HOLD_EXPIRED, place(cart));
    assertTotals(2, 0, 0, 0, 2);
  }

  @Test
  void metadataIsInTheViewAndInEveryEvent() {
    stock(2);
    Map<String, String> metadata = Map.of("channel", "web", "note", "\"fragile\"\n");
    NewOrder cart = cart("c", 1).metadata("note", "\"fragile\"\n").metadata("channel", "web");
    invalid("metadata", place(cart.metadata("long", "x".repeat(1_000))));
    invalid("metadata", place(cart.metadata("zero", "\0")));
    done(place(cart));
    done(place(purchase("full", 1).metadata("k", "x".repeat(1_023))));
    restart();

    assertThat(done(place(cart)).value().metadata()).isEqualTo(metadata);
    assertThat(refused(Code.KEY_REUSED, place(cart("c", 1))).message()).endsWith("in: metadata");
    done(dibs.orders().idempotencyKey("pay").confirm("c"));
    assertThat(dibs.orders().idempotencyKey("pay").confirm("c").orThrow()).isEqualTo(order("c"));
    assertThat(events())
        .filteredOn(event -> event.subject().equals("c"))
        .extracting(event -> event.data().get("metadata"))
        .containsExactly(metadata, metadata);
  }

  @Test
  void aReferenceIsInTheEventAndTheHistory() {
    stock(2);
    buy("o", 2);
    invalid("reference", once().ship("o", null, ""));
    done(dibs.orders().idempotencyKey("s").ship("o", units(1), "parcel-7"));
    refused(Code.KEY_REUSED, dibs.orders().idempotencyKey("s").ship("o", units(1), "parcel-8"));
    done(once().refund("o", null, "credit-1"));
    done(once().takeBack("o", null, true, "rma-3"));

    assertThat(events())
        .filteredOn(event -> event.subject().equals("o"))
        .extracting(event -> event.data().get("reference"))
        .containsExactly(null, "parcel-7", "credit-1", "rma-3");
    assertThat(history())
        .extracting(HistoryEntry::reason)
        .endsWith("parcel-7", "credit-1", "rma-3");
  }
}
