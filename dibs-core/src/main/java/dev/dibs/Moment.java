package dev.dibs;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.Objects;

/** A point on a calendar: the start of a day on one by day, or a minute on one by time. */
public sealed interface Moment {
  /**
   * Reads a date such as {@code 2030-01-31}, or an RFC 3339 time with its zone.
   *
   * @throws java.time.format.DateTimeParseException for any other text
   */
  @JsonCreator
  static Moment parse(String text) {
    return text.contains(":")
        ? new Time(OffsetDateTime.parse(text).toInstant())
        : new Day(LocalDate.parse(text));
  }

  /** The start of a day, in no zone. */
  record Day(LocalDate date) implements Moment {
    public Day {
      Objects.requireNonNull(date, "date");
    }

    @JsonValue
    @Override
    public String toString() {
      return date.toString();
    }
  }

  /** An instant, which must fall on a whole minute. */
  record Time(Instant instant) implements Moment {
    public Time {
      Objects.requireNonNull(instant, "instant");
    }

    @JsonValue
    @Override
    public String toString() {
      return instant.toString();
    }
  }
}
