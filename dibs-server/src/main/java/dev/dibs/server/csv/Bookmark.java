package dev.dibs.server.csv;

import dev.dibs.Action;
import dev.dibs.Actions;
import dev.dibs.Counter;
import dev.dibs.Dibs;
import dev.dibs.Increment;
import dev.dibs.Outcome;
import dev.dibs.Reason;
import dev.dibs.Refused;
import java.util.List;

/**
 * How far a file has been imported. It is a counter, named after the file's contents, that moves in
 * the same transaction as the rows and only from the value that was read. So no row is applied
 * twice, whether an import is run again or runs on two servers at once.
 */
final class Bookmark {
  /** The counter is this much for each whole import, plus the last line of an unfinished one. */
  private static final long WHOLE = 1_000_000_000;

  private final String name;
  private final long start;
  private long value;

  Bookmark(Dibs dibs, String fingerprint) {
    this.name = "dibs-import:" + fingerprint;
    this.start = dibs.counters().get(name).orThrow().value();
    this.value = start;
  }

  /** Returns how many times the whole file was imported before this run. */
  long timesFinished() {
    return start / WHOLE;
  }

  /** Tells whether the unfinished run that this one continues has applied a line. */
  boolean isPast(long line) {
    return line <= start % WHOLE;
  }

  /** Tells whether rows have been applied and the end has not been noted. */
  boolean isMidway() {
    return value % WHOLE != 0;
  }

  /** Returns the action that notes a line as applied. */
  Action<Counter> moveTo(long line) {
    long target = value / WHOLE * WHOLE + line;
    Increment exactly = Increment.by(target - value).atLeast(target).atMost(target);
    value = target;
    return Actions.counters().add(name, exactly);
  }

  Action<Counter> moveToEnd() {
    return moveTo(WHOLE);
  }

  /** Returns an idempotency key for the transaction that moves it on from here. */
  String key() {
    return name + ":" + value;
  }

  /** Returns an action that is always refused, which turns a transaction into a trial. */
  Action<Counter> veto() {
    return Actions.counters().add(name, Increment.by(1).atMost(0));
  }

  /** Returns what a trial found for each action before its {@link #veto}. */
  static List<Reason> reasons(Outcome<?> trial) {
    if (trial instanceof Refused<?> refused
        && refused.reason() instanceof Reason.Cancelled cancelled) {
      return cancelled.reasons().subList(0, cancelled.reasons().size() - 1);
    }
    trial.orThrow();
    throw new AssertionError("a trial was not vetoed");
  }
}
