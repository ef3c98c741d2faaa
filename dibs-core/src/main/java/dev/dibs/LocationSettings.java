package dev.dibs;

import com.google.errorprone.annotations.CheckReturnValue;
import org.jspecify.annotations.Nullable;

/**
 * Settings to give a {@link Location}. Those that are null keep their value, which at first is 0 or
 * false. Each method returns a changed copy.
 */
@CheckReturnValue
public record LocationSettings(
    @Nullable Long priority,
    @Nullable Long safetyStock,
    @Nullable Long backorderLimit,
    @Nullable Boolean paused) {

  /** Starts with no setting named. */
  public static LocationSettings none() {
    return new LocationSettings(null, null, null, null);
  }

  /** Has orders try this location before those with a higher number. */
  public LocationSettings priority(long rank) {
    return new LocationSettings(rank, safetyStock, backorderLimit, paused);
  }

  /** Keeps this many of its units off sale. */
  public LocationSettings safetyStock(long units) {
    return new LocationSettings(priority, units, backorderLimit, paused);
  }

  /** Sells up to this many units beyond what it has on hand. */
  public LocationSettings backorderLimit(long units) {
    return new LocationSettings(priority, safetyStock, units, paused);
  }

  /** Stops or resumes selling from it. What it has promised can still be confirmed and shipped. */
  public LocationSettings paused(boolean stopped) {
    return new LocationSettings(priority, safetyStock, backorderLimit, stopped);
  }
}
