package dev.dibs.embedded;

import dev.dibs.store.Kind;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/** The column families. Data with different habits is kept apart, so compaction rewrites less. */
enum Family {
  /** The head and the tail of the log. */
  DEFAULT,
  /** Entries that are rewritten often. */
  STATE,
  /** Orders and receipts: many, under random keys, and mostly looked up to be found absent. */
  ORDERS,
  HISTORY,
  /** Keys by due time and by tag. */
  INDEX,
  LOG;

  static Family of(Kind kind) {
    return switch (kind.habit()) {
      case REWRITTEN -> STATE;
      case BY_ID -> ORDERS;
      case JOURNAL -> HISTORY;
    };
  }

  byte[] storedName() {
    return name().toLowerCase(Locale.ROOT).getBytes(StandardCharsets.UTF_8);
  }
}
