package dev.dibs.store;

import dev.dibs.internal.Json;
import org.jspecify.annotations.Nullable;

/** The immutable value of an entry. A store indexes it by {@link #due} and {@link #tag}. */
public interface Entity {

  /** The {@link #due()} of what never falls due. */
  long NEVER = Long.MAX_VALUE;

  /** Returns at least as many bytes as a store needs for the value. */
  int weight();

  /** Returns about how many bytes the value takes on the heap. */
  default int heapWeight() {
    return weight();
  }

  /** Returns when the engine must look at the entry again, in epoch milliseconds. */
  default long due() {
    return NEVER;
  }

  /** Returns the name under which {@link Range.Tagged} finds the entry at {@code key}, if any. */
  default @Nullable String tag(Key key) {
    return null;
  }

  /** Tells whether a later command is likely to need the entry, so that caching it pays. */
  default boolean worthCaching() {
    return true;
  }

  /** Tells whether the commits that must follow, such as the end of a hold, fit a budget. */
  default boolean canEndWithin(Budget budget, Key key) {
    return true;
  }

  /** Returns the value as JSON in UTF-8. */
  default byte[] encode() {
    return Json.bytes(this);
  }
}
