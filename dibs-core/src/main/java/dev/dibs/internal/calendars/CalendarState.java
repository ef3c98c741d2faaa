package dev.dibs.internal.calendars;

import dev.dibs.BookingCalendar;
import dev.dibs.internal.input.Limits;
import dev.dibs.internal.kinds.Descriptor;
import dev.dibs.internal.rules.Tags;
import dev.dibs.internal.supply.Offer;
import dev.dibs.internal.supply.Terms;
import dev.dibs.store.Key;

/**
 * A calendar as it is stored.
 *
 * @param writer what makes the tag of this version unique; see {@link Tags}
 * @param capacity wherever no stretch has another
 */
public record CalendarState(
    long version, int writer, BookingCalendar.By by, long capacity, Terms terms) implements Offer {
  public static final Descriptor KIND =
      Descriptor.of('e', "calendar", CalendarState.class)
          .auditedBy(CalendarAudit::enterCalendars)
          .build();

  static Key key(String calendar) {
    return Key.of(KIND, calendar);
  }

  static String limitOf(String calendar) {
    return "calendar:" + calendar;
  }

  @Override
  public String ownLimit(String calendar) {
    return limitOf(calendar);
  }

  /** Only a span has a figure, so this is the most that any can have. */
  @Override
  public long available() {
    return Limits.CAPACITY;
  }

  @Override
  public CalendarState withTerms(Terms next) {
    return new CalendarState(version, writer, by, capacity, next);
  }

  String etag() {
    return Tags.of(version, writer);
  }

  BookingCalendar view(String name) {
    return new BookingCalendar(
        name,
        by,
        capacity,
        version,
        etag(),
        terms.perBuyerLimit(),
        terms.limitGroup(),
        terms.paused(),
        terms.opensAt(),
        terms.closesAt(),
        terms.uses());
  }

  @Override
  public int weight() {
    return 120 + terms.weight();
  }
}
