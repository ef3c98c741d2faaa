package dev.dibs;

import java.time.Instant;
import java.time.LocalDate;
import java.util.Objects;

/** A part of a calendar. It includes {@code from} and ends just before {@code to}. */
public record Span(Moment from, Moment to) {
  public Span {
    Objects.requireNonNull(from, "from");
    Objects.requireNonNull(to, "to");
  }

  /** The days or nights from an arrival to a departure, for a calendar by day. */
  public static Span of(LocalDate from, LocalDate to) {
    return new Span(new Moment.Day(from), new Moment.Day(to));
  }

  /** The minutes between two instants, for a calendar by time. */
  public static Span of(Instant from, Instant to) {
    return new Span(new Moment.Time(from), new Moment.Time(to));
  }
}
