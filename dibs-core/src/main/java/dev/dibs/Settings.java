package dev.dibs;

import com.google.errorprone.annotations.CheckReturnValue;
import java.time.Instant;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Settings to give an item, a pool or a calendar. Those not named keep their value. Each method
 * returns a changed copy.
 */
@CheckReturnValue
public final class Settings {

  /** The settings by name. Pools and calendars lack the first three and the last. */
  public enum Name {
    SAFETY_STOCK,
    BACKORDER_LIMIT,
    LOW_STOCK_AT,
    PER_BUYER_LIMIT,
    LIMIT_GROUP,
    PAUSED,
    OPENS_AT,
    CLOSES_AT,
    USES,
    TRACKED
  }

  private static final Settings NONE = new Settings(new EnumMap<>(Name.class));

  private final EnumMap<Name, Optional<Object>> changes;

  private Settings(EnumMap<Name, Optional<Object>> changes) {
    this.changes = changes;
  }

  /** Starts with no setting named. */
  public static Settings none() {
    return NONE;
  }

  /** Keeps this many units off sale. */
  public Settings safetyStock(long units) {
    return with(Name.SAFETY_STOCK, units);
  }

  /** Sells up to this many units beyond what is on hand. */
  public Settings backorderLimit(long units) {
    return with(Name.BACKORDER_LIMIT, units);
  }

  /** Emits {@code item.low_stock} when what is available falls to this level. */
  public Settings lowStockAt(long units) {
    return with(Name.LOW_STOCK_AT, units);
  }

  /** Lets one buyer hold and buy at most this many units. */
  public Settings perBuyerLimit(long units) {
    return with(Name.PER_BUYER_LIMIT, units);
  }

  /** Counts the per-buyer limit across all items and pools of this group. */
  public Settings limitGroup(String group) {
    return with(Name.LIMIT_GROUP, Objects.requireNonNull(group, "limitGroup"));
  }

  /** Stops or resumes the sale. Live holds can still be confirmed. */
  public Settings paused(boolean paused) {
    return with(Name.PAUSED, paused);
  }

  /** Sells from this moment on. */
  public Settings opensAt(Instant time) {
    return with(Name.OPENS_AT, Objects.requireNonNull(time, "opensAt"));
  }

  /** Sells until this moment. */
  public Settings closesAt(Instant time) {
    return with(Name.CLOSES_AT, Objects.requireNonNull(time, "closesAt"));
  }

  /** Makes each unit sold also take these parts, in place of any that it took so far. */
  public Settings uses(List<Use> parts) {
    return with(Name.USES, List.copyOf(parts));
  }

  /** Makes each unit sold also take so many units of one item, and no other part. */
  public Settings uses(String sku, long quantity) {
    return uses(List.of(new Use(Objects.requireNonNull(sku, "sku"), quantity)));
  }

  /** With false, the item sells and ships whatever is on hand. */
  public Settings tracked(boolean tracked) {
    return with(Name.TRACKED, tracked);
  }

  /** Puts a setting back to its default. */
  public Settings clear(Name name) {
    return with(name, null);
  }

  /** Returns the named settings with their values, empty for those to clear. */
  public Map<Name, Optional<Object>> changes() {
    return Collections.unmodifiableMap(changes);
  }

  private Settings with(Name name, @Nullable Object value) {
    EnumMap<Name, Optional<Object>> copy = new EnumMap<>(changes);
    copy.put(name, Optional.ofNullable(value));
    return new Settings(copy);
  }

  @Override
  public String toString() {
    return changes.toString();
  }
}
