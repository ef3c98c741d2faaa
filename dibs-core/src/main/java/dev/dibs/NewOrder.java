package dev.dibs;

import com.google.errorprone.annotations.CheckReturnValue;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An order to place. Each method returns a changed copy.
 *
 * @param id the caller's name for the order, which is also its idempotency key
 * @param hold how long to hold the units before they go back on sale; null buys them at once
 * @param maxHold how far after placement the hold may be extended; 24 hours or the hold by default
 * @param holdUntil when the hold ends, in place of {@code hold}
 * @param metadata up to 1 KB of the caller's own strings, which the view and events carry
 * @param split false if one location must serve all of it
 * @param waitSeconds how long to wait in line if too few are left; null is refused instead
 */
@CheckReturnValue
public record NewOrder(
    String id,
    @Nullable String buyer,
    List<Line> lines,
    @Nullable Duration hold,
    @Nullable Duration maxHold,
    @Nullable Instant holdUntil,
    @Nullable Map<String, String> metadata,
    @Nullable Boolean split,
    @Nullable Duration waitSeconds) {

  public NewOrder {
    lines = List.copyOf(lines);
    metadata = metadata == null ? null : copy(metadata);
  }

  /** Its size is not checked yet, and {@code Map.copyOf} takes quadratic time on similar names. */
  private static Map<String, String> copy(Map<String, String> metadata) {
    Map<String, String> copy = new HashMap<>();
    metadata.forEach(
        (name, value) ->
            copy.put(Objects.requireNonNull(name, "name"), Objects.requireNonNull(value, "value")));
    return Collections.unmodifiableMap(copy);
  }

  /** An order with no metadata, which is bought at once or held for a while. */
  public NewOrder(
      String id,
      @Nullable String buyer,
      List<Line> lines,
      @Nullable Duration hold,
      @Nullable Duration maxHold) {
    this(id, buyer, lines, hold, maxHold, null, null, null, null);
  }

  /** Starts an order with no lines. */
  public static NewOrder withId(String id) {
    return new NewOrder(id, null, List.of(), null, null, null, null, null, null);
  }

  /** Names the buyer, which lines under a per-buyer limit require. */
  public NewOrder buyer(String buyer) {
    return new NewOrder(
        id,
        Objects.requireNonNull(buyer, "buyer"),
        lines,
        hold,
        maxHold,
        holdUntil,
        metadata,
        split,
        waitSeconds);
  }

  /** Adds a quantity of an item. */
  public NewOrder line(String sku, long quantity) {
    return line(Line.item(sku, quantity));
  }

  /** Adds a line of any kind. */
  public NewOrder line(Line line) {
    if (lines.isEmpty()) {
      return new NewOrder(
          id, buyer, List.of(line), hold, maxHold, holdUntil, metadata, split, waitSeconds);
    }
    List<Line> more = new ArrayList<>(lines);
    more.add(line);
    return new NewOrder(id, buyer, more, hold, maxHold, holdUntil, metadata, split, waitSeconds);
  }

  /** Adds so many units of a calendar, at every moment of a span. */
  public NewOrder book(String calendar, Span span, long quantity) {
    return line(Line.booking(calendar, span, quantity));
  }

  /** Adds one named unit of a pool. */
  public NewOrder unit(String pool, String unit) {
    return line(Line.unit(pool, unit));
  }

  /** Adds any free units of a pool. */
  public NewOrder anyOf(String pool, long quantity) {
    return line(Line.anyOf(pool, quantity));
  }

  /** Adds seats side by side, from the best row that has them. */
  public NewOrder adjacent(String pool, long quantity) {
    return line(Line.adjacent(pool, quantity));
  }

  /** Holds the units instead of buying them. */
  public NewOrder holdFor(Duration hold) {
    return new NewOrder(
        id,
        buyer,
        lines,
        Objects.requireNonNull(hold, "hold"),
        maxHold,
        holdUntil,
        metadata,
        split,
        waitSeconds);
  }

  /** Caps extensions of the hold, counted from placement. */
  public NewOrder holdAtMost(Duration maxHold) {
    return new NewOrder(
        id,
        buyer,
        lines,
        hold,
        Objects.requireNonNull(maxHold, "maxHold"),
        holdUntil,
        metadata,
        split,
        waitSeconds);
  }

  /** Holds the units until a time instead of buying them. */
  public NewOrder holdUntil(Instant time) {
    return new NewOrder(
        id,
        buyer,
        lines,
        hold,
        maxHold,
        Objects.requireNonNull(time, "time"),
        metadata,
        split,
        waitSeconds);
  }

  /** Adds a string of the caller's own, which the view and events carry. */
  public NewOrder metadata(String name, String value) {
    Map<String, String> more = new HashMap<>(metadata == null ? Map.of() : metadata);
    more.put(name, value);
    return new NewOrder(id, buyer, lines, hold, maxHold, holdUntil, more, split, waitSeconds);
  }

  /**
   * Says whether several locations may serve the order, as they do by default if none can alone.
   */
  public NewOrder split(boolean allowed) {
    return new NewOrder(id, buyer, lines, hold, maxHold, holdUntil, metadata, allowed, waitSeconds);
  }

  /** Joins the waiting list if too few are left, for up to a year. It needs one line and a hold. */
  public NewOrder waitFor(Duration wait) {
    return new NewOrder(
        id,
        buyer,
        lines,
        hold,
        maxHold,
        holdUntil,
        metadata,
        split,
        Objects.requireNonNull(wait, "wait"));
  }
}
