package dev.dibs.internal.rules;

/**
 * What the clock shows, and how far that can be believed. The two times are equal unless the clock
 * has jumped lately, and the true time is then one of them.
 *
 * @param now the store's time, which deadlines go by
 * @param trusted what it would show without the jumps that have not yet proved themselves
 * @param steadySince what it showed when it last jumped, or when this instance started
 */
public record ClockReading(long now, long trusted, long steadySince) {

  /** A step of up to this many milliseconds is no jump. */
  public static final long TOLERANCE = 60_000;

  /** Tells whether a jump has yet to prove itself. */
  public boolean doubted() {
    return now != trusted;
  }

  /** Returns the time to destroy things by. */
  public long earliest() {
    return Math.min(now, trusted);
  }

  /** Returns the time to date things by that must not be destroyed early. */
  public long latest() {
    return Math.max(now, trusted);
  }

  /** Tells whether only a clock that was ahead can have shown a time. */
  public boolean inFuture(long time) {
    return time > latest() + TOLERANCE;
  }

  /** Tells whether an entry is due by both times, or has had its whole life since the jump. */
  public boolean surelyDue(Dated entry) {
    long due = entry.due();
    Long datedAt = entry.datedAt();
    return due <= earliest()
        || (due <= now && datedAt != null && datedAt >= steadySince && datedAt < due);
  }
}
