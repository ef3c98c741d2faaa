package dev.dibs;

import java.util.Objects;

/** Where a subscription starts when it is first made. One that exists goes on from its cursor. */
public sealed interface Start {
  /** With the next event that is committed. */
  static Start latest() {
    return new Latest();
  }

  /** With the oldest event that is kept. */
  static Start oldest() {
    return new Oldest();
  }

  /** With the event that follows a cursor. */
  static Start after(String cursor) {
    return new After(cursor);
  }

  /** See {@link #latest}. */
  record Latest() implements Start {}

  /** See {@link #oldest}. */
  record Oldest() implements Start {}

  /** See {@link #after}. */
  record After(String cursor) implements Start {
    public After {
      Objects.requireNonNull(cursor, "cursor");
    }
  }
}
