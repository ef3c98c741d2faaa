package dev.dibs.internal.calendars;

import com.fasterxml.jackson.databind.JsonNode;
import dev.dibs.BookingCalendar;
import dev.dibs.Done;
import dev.dibs.Span;
import dev.dibs.internal.Json;
import dev.dibs.internal.input.Check;
import dev.dibs.internal.input.Limits;
import dev.dibs.internal.rules.Command;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.supply.Availability;
import dev.dibs.store.Key;
import java.util.List;

/** Reads what a calendar has over a range. */
final class ReadAvailability implements Command<BookingCalendar.Availability> {
  private final Key key;
  private final Interval range;

  ReadAvailability(String calendar, Span range) {
    this.key = CalendarState.key(Check.name("calendar", calendar));
    this.range = Interval.checked(range.from(), range.to(), Limits.RANGE_DAYS);
  }

  @Override
  public void load(Keys keys) {
    Availability.load(keys, key);
    Timeline.load(keys, key.path(), range);
  }

  @Override
  public Done<BookingCalendar.Availability> decide(Txn txn) {
    CalendarState calendar = txn.require(key, CalendarState.class);
    range.requireFits(calendar, () -> "from");
    long byParts = Availability.of(txn, calendar).units();
    List<Timeline.Level> levels = Timeline.levels(txn, key.path(), range, calendar.capacity());
    Limits.atMost(levels.size(), Limits.RANGE_SPANS, "spans an answer");
    List<BookingCalendar.Slot> slots = levels.stream().map(level -> slot(level, byParts)).toList();
    return Done.unchanged(new BookingCalendar.Availability(key.path(), slots));
  }

  private static BookingCalendar.Slot slot(Timeline.Level level, long byParts) {
    return new BookingCalendar.Slot(
        level.span().start(),
        level.span().end(),
        level.capacity(),
        level.booked(),
        Math.min(level.free(), byParts),
        Math.max(0, level.booked() - level.capacity()));
  }

  @Override
  public BookingCalendar.Availability restore(JsonNode view) {
    return Json.read(view, BookingCalendar.Availability.class);
  }

  @Override
  public Intent intent() {
    return Intent.READ;
  }

  @Override
  public String name() {
    return "getAvailability";
  }

  @Override
  public List<?> meaning() {
    return List.of(key.path(), range.meaning());
  }
}
