package dev.dibs;

import com.google.errorprone.annotations.CheckReturnValue;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Which items to list. An item must meet all that is given.
 *
 * @param prefix what its sku starts with
 * @param contains a part of its sku, in any letter case
 */
@CheckReturnValue
public record ItemFilter(
    @Nullable String prefix, @Nullable String contains, @Nullable State state) {
  /** What may be true of an item. Several can be at once. */
  public enum State {
    /** Nothing is {@code available}. */
    SOLD_OUT,
    /** It has a {@code lowStockAt}, and no more than that is {@code available}. */
    LOW_STOCK,
    /** Promised units are missing. */
    SHORTFALL,
    /** It has the setting {@code paused}. */
    PAUSED
  }

  /** Admits every item. */
  public static ItemFilter all() {
    return new ItemFilter(null, null, null);
  }

  /** Admits only skus that start with this. */
  public ItemFilter prefix(String start) {
    return new ItemFilter(Objects.requireNonNull(start, "prefix"), contains, state);
  }

  /** Admits only skus that have this text in them, in any letter case. */
  public ItemFilter contains(String text) {
    return new ItemFilter(prefix, Objects.requireNonNull(text, "contains"), state);
  }

  /** Admits only items in this state. */
  public ItemFilter state(State wanted) {
    return new ItemFilter(prefix, contains, Objects.requireNonNull(wanted, "state"));
  }
}
