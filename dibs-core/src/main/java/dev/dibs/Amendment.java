package dev.dibs;

import com.google.errorprone.annotations.CheckReturnValue;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Changes to a cart. Each method returns a changed copy, and what is null stays as it is.
 *
 * @param lines all that the cart is to have, which may be nothing
 * @param buyer for a cart that has none
 * @param retake whether a cart that has expired takes its units again
 * @param hold how long from now the hold is to last
 */
@CheckReturnValue
public record Amendment(
    @Nullable List<Line> lines,
    @Nullable String buyer,
    @Nullable Boolean retake,
    @Nullable Duration hold) {
  public Amendment {
    lines = lines == null ? null : List.copyOf(lines);
  }

  /** Starts with no change. */
  public static Amendment none() {
    return new Amendment(null, null, null, null);
  }

  /** Replaces the lines. An empty list empties the cart. */
  public Amendment lines(List<Line> lines) {
    return new Amendment(Objects.requireNonNull(lines, "lines"), buyer, retake, hold);
  }

  /** Gives a guest's cart its buyer, whose limits are then checked. */
  public Amendment buyer(String buyer) {
    return new Amendment(lines, Objects.requireNonNull(buyer, "buyer"), retake, hold);
  }

  /** Lets a cart that has expired live again, by default for as long as it was first held. */
  public Amendment orRetake() {
    return new Amendment(lines, buyer, true, hold);
  }

  /** Makes the hold end this long from now, or at its cap if that comes first. */
  public Amendment holdFor(Duration hold) {
    return new Amendment(lines, buyer, retake, Objects.requireNonNull(hold, "hold"));
  }
}
