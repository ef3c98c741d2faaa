package dev.dibs.internal.calendars;

import dev.dibs.BookingCalendar;
import dev.dibs.Done;
import dev.dibs.internal.rules.IfMatch;
import dev.dibs.internal.rules.Txn;
import java.util.List;

/** Reads a calendar. */
final class GetCalendar extends CalendarCommand {
  GetCalendar(String calendar) {
    super(calendar, IfMatch.NONE);
  }

  @Override
  public Done<BookingCalendar> decide(Txn txn) {
    return Done.unchanged(current(txn).view(calendar));
  }

  @Override
  public Intent intent() {
    return Intent.READ;
  }

  @Override
  public String name() {
    return "getCalendar";
  }

  @Override
  public List<?> meaning() {
    return List.of(calendar);
  }
}
