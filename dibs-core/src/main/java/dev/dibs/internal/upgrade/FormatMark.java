package dev.dibs.internal.upgrade;

import dev.dibs.store.Key;
import org.jspecify.annotations.Nullable;

/**
 * What a store records of its format. An upgrade raises {@code format} first, which shuts earlier
 * releases out, and {@code oldest} last.
 *
 * @param oldest the format that entries may still have
 * @param reached the last entry that an unfinished upgrade has written again, in key order
 */
public record FormatMark(int format, int oldest, @Nullable Key reached) {

  /** The mark of a store that is wholly in one format. */
  public static FormatMark of(int format) {
    return new FormatMark(format, format, null);
  }

  /** Tells whether no upgrade is under way. */
  public boolean finished() {
    return oldest == format;
  }
}
