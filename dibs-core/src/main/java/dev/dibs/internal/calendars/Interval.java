package dev.dibs.internal.calendars;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.dibs.BookingCalendar;
import dev.dibs.Moment;
import dev.dibs.internal.input.Check;
import dev.dibs.internal.input.Refusal;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/** A valid span, in minutes since 1970. A date counts as its day in UTC. */
record Interval(long from, long to, BookingCalendar.By by) {
  static final int DAY = 24 * 60;

  private static final LocalDate LAST_DAY = LocalDate.of(9999, 12, 31);

  /** Validates a span of at most so many days. */
  static Interval checked(Moment from, Moment to, int mostDays) {
    Interval span = of(from, to);
    if (from.getClass() != to.getClass()) {
      throw Refusal.invalid("to", "must be " + describe(span.by) + ", as from is");
    }
    if (span.to <= span.from) {
      throw Refusal.invalid("to", "must be after from");
    }
    if (span.minutes() > (long) mostDays * DAY) {
      throw Refusal.invalid("to", "must be at most " + mostDays + " days after from");
    }
    return span;
  }

  static Interval of(Moment from, Moment to) {
    BookingCalendar.By by =
        from instanceof Moment.Day ? BookingCalendar.By.DAY : BookingCalendar.By.TIME;
    return new Interval(minute("from", from), minute("to", to), by);
  }

  private static long minute(String field, Moment moment) {
    if (Objects.requireNonNull(moment, field) instanceof Moment.Day day) {
      if (day.date().isBefore(LocalDate.EPOCH) || day.date().isAfter(LAST_DAY)) {
        throw Refusal.invalid(field, "must be in the years 1970 to 9999");
      }
      return day.date().toEpochDay() * DAY;
    }
    Instant time = ((Moment.Time) moment).instant();
    long minute = Check.time(field, time) / 60_000;
    if (!time.equals(instant(minute))) {
      throw Refusal.invalid(field, "must fall on a whole minute");
    }
    return minute;
  }

  static Instant instant(long minute) {
    return Instant.ofEpochSecond(minute * 60);
  }

  private static String describe(BookingCalendar.By by) {
    return by == BookingCalendar.By.DAY
        ? "a date, such as 2030-01-31"
        : "a time with its zone, such as 2030-01-31T09:00:00Z";
  }

  /** Refuses dates on a calendar by time and times on one by day, and blames a field. */
  void requireFits(CalendarState calendar, Supplier<String> field) {
    if (by != calendar.by()) {
      throw Refusal.invalid(
          field.get(),
          "must be " + describe(calendar.by()) + ": the calendar is by " + calendar.by().id());
    }
  }

  long minutes() {
    return to - from;
  }

  boolean contains(long minute) {
    return from <= minute && minute < to;
  }

  boolean overlaps(Interval other) {
    return from < other.to && other.from < to;
  }

  /** Returns another span of the same calendar. */
  Interval with(long otherFrom, long otherTo) {
    return new Interval(otherFrom, otherTo, by);
  }

  Moment start() {
    return moment(from);
  }

  Moment end() {
    return moment(to);
  }

  private Moment moment(long minute) {
    return by == BookingCalendar.By.DAY
        ? new Moment.Day(LocalDate.ofEpochDay(minute / DAY))
        : new Moment.Time(instant(minute));
  }

  /** Returns its part in a fingerprint. */
  List<?> meaning() {
    return List.of(by.id(), from, to);
  }

  void writeFields(JsonGenerator json) throws IOException {
    json.writeStringField("from", start().toString());
    json.writeStringField("to", end().toString());
  }
}
