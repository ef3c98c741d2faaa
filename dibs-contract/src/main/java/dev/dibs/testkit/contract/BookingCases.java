package dev.dibs.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Action;
import dev.dibs.Actions;
import dev.dibs.BookingCalendar;
import dev.dibs.BuyerAllowance;
import dev.dibs.Code;
import dev.dibs.Event;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import dev.dibs.Settings;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** All that an order can do, with a calendar in it. */
abstract class BookingCases extends HotelCases {
  @Test
  void aHoldIsConfirmedCancelledOrExpires() {
    rooms(3);
    for (String id : List.of("paid", "left", "idle")) {
      done(place(stay(id, 1, 3).holdFor(HOLD)));
    }
    assertShort(place(stay("late", 2, 4)), noRoom(2, 3, 1, 0));
    done(rival().orders().confirm("paid"));
    done(dibs.orders().cancel("left"));
    assertSlots(ROOMS, slot(days(1, 3), 3, 2));
    advance(HOLD);
    assertSlots(ROOMS, slot(days(1, 3), 3, 1));
    done(dibs.orders().confirmOrRetake("idle"));
    assertSlots(ROOMS, slot(days(1, 3), 3, 2));
  }

  @Test
  void aRepeatBooksOnceAndOtherDatesAreAnotherOrder() {
    rooms(2);
    Order placed = done(place(stay("o", 1, 3))).value();
    assertThat(done(rival().orders().place(stay("o", 1, 3))).value()).isEqualTo(placed);
    refused(Code.KEY_REUSED, place(stay("o", 1, 4)));

    Order refunded = done(dibs.orders().idempotencyKey("r").refund("o")).value();
    assertThat(done(dibs.orders().idempotencyKey("r").refund("o")).value()).isEqualTo(refunded);
    assertSlots(ROOMS, slot(days(1, 4), 2, 0));
  }

  @Test
  void theLinesOfAnOrderAreAddedUpWhereTheyOverlap() {
    rooms(1);
    assertShort(
        place(stay("o", 1, 4).book(ROOMS, days(3, 6), 1)), noRoom(3, 4, 2, 1), noRoom(3, 4, 2, 1));
    assertShort(place(stay("o", 1, 4).book(ROOMS, days(1, 4), 1)), noRoom(1, 4, 2, 1));
    assertThat(done(place(stay("o", 1, 4).book(ROOMS, days(4, 6), 1))).value().lines()).hasSize(2);
  }

  @Test
  void aCartMovesOntoNightsThatItHasItself() {
    rooms(1);
    done(place(stay("cart", 1, 4).holdFor(HOLD)));
    done(place(stay("other", 6, 7)));
    assertShort(dibs.orders().amend("cart", room(2, 8)), noRoom(6, 7, 1, 0));
    done(dibs.orders().amend("cart", room(2, 6)));

    assertSlots(ROOMS, slot(days(1, 2), 1, 0), slot(days(2, 7), 1, 1));
  }

  @Test
  void aPartOfAHoldIsConfirmed() {
    rooms(3);
    done(place(stay("cart", 5, 6).book(ROOMS, days(1, 3), 3).holdFor(HOLD)));
    done(dibs.calendars().setCapacity(ROOMS, 0));
    refused(Code.EXCEEDS_ORDER, dibs.orders().confirm("cart", room(1, 2)));
    done(dibs.orders().confirm("cart", room(1, 3)));

    assertSlots(ROOMS, slot(days(1, 3), 0, 1), slot(days(3, 6), 0, 0));
  }

  @Test
  void afterTheSaleClosesAStayCanMoveOrShrinkButNotGrow() {
    rooms(1, Settings.none().closesAt(clock.instant().plus(HOLD)));
    done(place(stay("o", 1, 4)));
    advance(HOLD);
    refused(Code.NOT_ON_SALE, place(stay("late", 20, 21)));

    done(once().exchange("o", room(1, 4), room(3, 6)));
    refused(Code.NOT_ON_SALE, once().exchange("o", room(3, 6), room(3, 7)));
    assertThat(done(once().exchange("o", room(3, 6), room(3, 5))).value().lines()).hasSize(1);
    assertSlots(ROOMS, slot(days(1, 3), 1, 0), slot(days(3, 5), 1, 1), slot(days(5, 9), 1, 0));
  }

  @Test
  void refundsAndRestockedReturnsFreeTheSpanAndWriteOffsDoNot() {
    rooms(4);
    done(place(NewOrder.withId("o").book(ROOMS, days(1, 3), 4)));
    done(once().refund("o", room(1, 3)));
    refused(Code.EXCEEDS_ORDER, once().refund("o", room(1, 2)));
    done(once().ship("o"));
    assertSlots(ROOMS, slot(days(1, 3), 4, 3));

    done(once().takeBack("o", room(1, 3), true));
    done(once().takeBack("o", room(1, 3), false));
    assertSlots(ROOMS, slot(days(1, 3), 4, 2));
    done(once().exchange("o", List.of(), room(1, 3)));
    assertSlots(ROOMS, slot(days(1, 3), 4, 3));
  }

  @Test
  void aBuyersLimitCountsUnitsAtAnyDates() {
    rooms(5, Settings.none().perBuyerLimit(2));
    invalid("buyer", place(stay("guest", 1, 2)));
    done(place(stay("a", 1, 9).book(ROOMS, days(20, 21), 1).buyer("ann")));
    refused(Code.BUYER_LIMIT, rival().orders().place(stay("b", 30, 31).buyer("ann")));
    done(once().exchange("a", room(20, 21), room(30, 31)));

    assertThat(all(10, paging -> dibs.orders().allowancesOf("ann", paging)))
        .containsExactly(new BuyerAllowance(null, null, null, 2, 2L, ROOMS));
    done(once().refund("a", room(1, 9)));
    done(place(stay("b", 30, 31).buyer("ann")));
  }

  @Test
  void aGuestCannotChangeDatesUnderALimitThatWasSetSince() {
    rooms(1);
    done(place(stay("o", 1, 3)));
    done(dibs.calendars().update(ROOMS, Settings.none().perBuyerLimit(1)));

    invalid("buyer", once().exchange("o", room(1, 3), room(2, 4)));
  }

  @Test
  void eachUnitTakesItsPartsOnceForTheWholeStay() {
    stock(5);
    rooms(9, Settings.none().uses(SKU, 2));
    done(place(stay("o", 1, 8).book(ROOMS, days(8, 9), 1)));
    assertShort(place(stay("p", 20, 21)), shortOf(SKU, 2, 1));
    refused(Code.IN_USE, dibs.stock().delete(SKU));

    done(once().exchange("o", room(8, 9), room(9, 12)));
    done(once().refund("o", room(1, 8)));
    assertTotals(5, 0, 2, 2, 3);
    assertThat(dibs.calendars().availability(ROOMS, days(1, 2)).orThrow().spans())
        .extracting(BookingCalendar.Slot::available)
        .containsExactly(1L);
  }

  @Test
  void aTransactionBooksAllOrNothing() {
    Action<BookingCalendar> create = Actions.calendars().create(ROOMS, 1, BookingCalendar.By.DAY);
    Action<Order> first = Actions.orders().place(stay("a", 1, 3));
    Action<BookingCalendar.Availability> read = Actions.calendars().availability(ROOMS, days(1, 3));
    refused(
        Code.TRANSACTION_CANCELLED,
        dibs.transact(key(), create, first, Actions.orders().place(stay("b", 2, 4))));

    for (int attempt = 0; attempt < 2; attempt++) {
      assertThat(dibs.transact("once", create, first, read).orThrow().get(read).spans())
          .containsExactly(slot(days(1, 3), 1, 1));
    }
  }

  @Test
  void anOrdersEventSaysWhichSpansItTookAndFreed() {
    rooms(1);
    done(place(stay("o", 1, 3)));
    done(once().exchange("o", room(1, 3), room(2, 4)));

    List<Event> events = events();
    assertThat(events.get(events.size() - 1).data().get("movements"))
        .isEqualTo(
            List.of(
                Map.of("calendar", ROOMS, "from", "2030-01-02", "to", "2030-01-04", "taken", 1),
                Map.of("calendar", ROOMS, "from", "2030-01-01", "to", "2030-01-03", "freed", 1)));
  }
}
