package dev.dibs.server.csv;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What a row's quantity means for an item that exists. */
sealed interface Mode {
  /** Returns what tells the import of a file from that of the same file in another mode. */
  String meaning();

  /** Tells whether the figures are counts that later changes take precedence over. */
  default boolean isOfThePast() {
    return this instanceof AtMark || this instanceof AsOf;
  }

  /** A count at the row's mark. */
  record AtMark() implements Mode {
    @Override
    public String meaning() {
      return "mark";
    }
  }

  /** A count taken at one time. */
  record AsOf(Instant time) implements Mode {
    @Override
    public String meaning() {
      return time.toString();
    }
  }

  /**
   * A delivery.
   *
   * @param delivery which delivery with this file it is, from 1; null for the one after those that
   *     have been added in full
   */
  record Add(@Nullable Long delivery) implements Mode {
    @Override
    public String meaning() {
      return "add";
    }
  }

  /** The new figure, whatever happened since it was counted. */
  record Overwrite() implements Mode {
    @Override
    public String meaning() {
      return "overwrite";
    }
  }
}
