package dev.dibs;

import com.fasterxml.jackson.annotation.JsonValue;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A calendar, which hands out capacity over time, and its settings.
 *
 * @param capacity how many units it has wherever no span was given another capacity
 * @param uses the parts that each unit booked also takes, once for its whole span
 */
public record BookingCalendar(
    String calendar,
    By by,
    long capacity,
    long version,
    String etag,
    @Nullable Long perBuyerLimit,
    @Nullable String limitGroup,
    boolean paused,
    @Nullable Instant opensAt,
    @Nullable Instant closesAt,
    List<Use> uses) {

  /** What the spans of a calendar are made of. */
  public enum By {
    /** Dates, with no zone. */
    DAY,
    /** Instants, to the minute. */
    TIME;

    /** Returns the name used over HTTP, such as {@code day}. */
    @JsonValue
    public String id() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** What a calendar has over a range, as spans in order that cover it exactly. */
  public record Availability(String calendar, List<Slot> spans) {}

  /**
   * A span throughout which the figures are the same.
   *
   * @param booked the units that orders hold or have bought
   * @param available how many more can be booked, as far as the calendar's parts allow
   * @param shortfall by how many {@code booked} exceeds a capacity that was lowered
   */
  public record Slot(
      Moment from, Moment to, long capacity, long booked, long available, long shortfall) {}
}
