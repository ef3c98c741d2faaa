package dev.dibs.internal.calendars;

import dev.dibs.internal.audit.Books;
import dev.dibs.internal.audit.Figure;
import dev.dibs.internal.audit.Total;
import dev.dibs.internal.supply.Claim;
import dev.dibs.internal.supply.PartUse;
import dev.dibs.internal.supply.Supply;
import dev.dibs.store.Entry;
import dev.dibs.store.Walk;

/**
 * Holds stretches to orders. It compares by how much the booked units change at each moment, so a
 * claim is two entries in the books however long it is.
 */
final class CalendarAudit {
  private static final Figure CHANGE = new Figure("calendar", "change in booked", "its orders");
  private static final Figure DETAILED = new Figure("calendar", "detailed", "the day's entry");

  private CalendarAudit() {}

  private static Total at(Figure figure, String calendar, long minute) {
    return figure.of(calendar, Interval.instant(minute).toString());
  }

  static void enterCalendars(Books books) {
    new Walk(books.source(), CalendarState.KIND)
        .forEach(calendar -> PartUse.enterWhole(books, calendar));
  }

  static void enterStretches(Books books) {
    new Walk(books.source(), Stretch.KIND).forEach(stretch -> enterStretch(books, stretch));
  }

  private static void enterStretch(Books books, Entry entry) {
    Tile tile = Tile.of(entry.key());
    Stretch stretch = (Stretch) entry.value();
    String calendar = tile.calendar();
    long before = 0;
    for (Stretch.Step step : stretch.steps()) {
      Total change = at(CHANGE, calendar, tile.start() + step.at());
      books.stored(change, step.booked() - before, entry.stamp());
      before = step.booked();
    }
    books.stored(at(CHANGE, calendar, tile.end()), -before, entry.stamp());
    for (Tile day : tile.details(stretch, tile.start(), tile.end())) {
      books.stored(at(DETAILED, calendar, day.start()), 1, entry.stamp());
    }
    if (!tile.isPage()) {
      books.counted(at(DETAILED, calendar, tile.start()), 1, entry.stamp());
    }
  }

  static void enterClaim(Books books, Supply.Owned owned) {
    Claim claim = owned.claim();
    Booking booking = Booking.of(claim);
    long units = claim.kept() + booking.writtenOff();
    books.counted(at(CHANGE, claim.name(), booking.span().from()), units, owned.stamp());
    books.counted(at(CHANGE, claim.name(), booking.span().to()), -units, owned.stamp());
  }
}
