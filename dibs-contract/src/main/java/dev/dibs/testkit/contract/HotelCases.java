package dev.dibs.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dibs.BookingCalendar;
import dev.dibs.Line;
import dev.dibs.Moment;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import dev.dibs.Outcome;
import dev.dibs.Reason;
import dev.dibs.Settings;
import dev.dibs.Span;
import java.time.LocalDate;
import java.util.List;

/** Shorthand for the subjects that book calendars. */
abstract class HotelCases extends ShopCases {
  static final String ROOMS = "rooms";
  static final String COURT = "court";

  private static final LocalDate DAY_ZERO = LocalDate.of(2029, 12, 31);

  /** Returns a span of days of 2030, counted from 1. */
  static Span days(int from, int to) {
    return Span.of(DAY_ZERO.plusDays(from), DAY_ZERO.plusDays(to));
  }

  /** Returns a span between two times in UTC, each like {@code 01-31T09:00}, of 2030. */
  static Span times(String from, String to) {
    return new Span(Moment.parse("2030-" + from + "Z"), Moment.parse("2030-" + to + "Z"));
  }

  static NewOrder stay(String id, int from, int to) {
    return NewOrder.withId(id).book(ROOMS, days(from, to), 1);
  }

  static List<Line> room(int from, int to) {
    return List.of(Line.booking(ROOMS, days(from, to), 1));
  }

  static Reason.Shortage noRoom(int from, int to, long requested, long available) {
    return Reason.Shortage.ofCalendar(ROOMS, days(from, to), requested, available);
  }

  static BookingCalendar.Slot slot(Span span, long capacity, long booked) {
    long free = capacity - booked;
    return new BookingCalendar.Slot(
        span.from(), span.to(), capacity, booked, Math.max(0, free), Math.max(0, -free));
  }

  @CanIgnoreReturnValue
  final BookingCalendar rooms(long capacity) {
    return rooms(capacity, Settings.none());
  }

  @CanIgnoreReturnValue
  final BookingCalendar rooms(long capacity, Settings settings) {
    return dibs.calendars().create(ROOMS, capacity, BookingCalendar.By.DAY, settings).orThrow();
  }

  final void courts(long capacity) {
    done(dibs.calendars().create(COURT, capacity, BookingCalendar.By.TIME));
  }

  final Outcome<Order> play(String id, Span span) {
    return place(NewOrder.withId(id).book(COURT, span, 1));
  }

  /** Asserts all that a calendar has, from the start of the first slot to the end of the last. */
  final void assertSlots(String calendar, BookingCalendar.Slot... slots) {
    Span range = new Span(slots[0].from(), slots[slots.length - 1].to());
    assertThat(rival().calendars().availability(calendar, range).orThrow().spans())
        .containsExactly(slots);
  }
}
