package dev.dibs;

import com.google.errorprone.annotations.CheckReturnValue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An order to place. Each method returns a changed copy.
 *
 * @param id the caller's name for the order, which is also its idempotency key
 * @param hold how long to hold the units before they go back on sale; null buys them at once
 * @param maxHold how far after placement the hold may be extended; 24 hours or the hold by default
 */
@CheckReturnValue
public record NewOrder(
    String id,
    @Nullable String buyer,
    List<Line> lines,
    @Nullable Duration hold,
    @Nullable Duration maxHold) {

  public NewOrder {
    lines = List.copyOf(lines);
  }

  /** Starts an order with no lines. */
  public static NewOrder withId(String id) {
    return new NewOrder(id, null, List.of(), null, null);
  }

  /** Names the buyer, which lines under a per-buyer limit require. */
  public NewOrder buyer(String buyer) {
    return new NewOrder(id, Objects.requireNonNull(buyer, "buyer"), lines, hold, maxHold);
  }

  /** Adds a quantity of an item. */
  public NewOrder line(String sku, long quantity) {
    return line(Line.item(sku, quantity));
  }

  /** Adds a line of any kind. */
  public NewOrder line(Line line) {
    if (lines.isEmpty()) {
      return new NewOrder(id, buyer, List.of(line), hold, maxHold);
    }
    List<Line> more = new ArrayList<>(lines);
    more.add(line);
    return new NewOrder(id, buyer, more, hold, maxHold);
  }

  /** Adds one named unit of a pool. */
  public NewOrder unit(String pool, String unit) {
    return line(Line.unit(pool, unit));
  }

  /** Adds any free units of a pool. */
  public NewOrder anyOf(String pool, long quantity) {
    return line(Line.anyOf(pool, quantity));
  }

  /** Holds the units instead of buying them. */
  public NewOrder holdFor(Duration hold) {
    return new NewOrder(id, buyer, lines, Objects.requireNonNull(hold, "hold"), maxHold);
  }

  /** Caps extensions of the hold, counted from placement. */
  public NewOrder holdAtMost(Duration maxHold) {
    return new NewOrder(id, buyer, lines, hold, Objects.requireNonNull(maxHold, "maxHold"));
  }
}
