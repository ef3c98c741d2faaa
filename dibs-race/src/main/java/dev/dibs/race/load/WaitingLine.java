package dev.dibs.race.load;

/**
 * The buyers who are present but not yet served. A new one joins whenever one is answered, so the
 * line keeps its length and need only remember when each joined.
 */
final class WaitingLine {
  private final long[] joinedAt;
  private int head;

  WaitingLine(int length) {
    this.joinedAt = new long[length];
  }

  /** A buyer joins at {@code now} and the first in line leaves. Returns when that one joined. */
  long advance(long now) {
    if (joinedAt.length == 0) {
      return now;
    }
    synchronized (this) {
      long first = joinedAt[head];
      joinedAt[head] = now;
      head = (head + 1) % joinedAt.length;
      return first;
    }
  }
}
