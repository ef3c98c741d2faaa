package dev.dibs.internal.engine;

import dev.dibs.Outcome;
import dev.dibs.internal.kinds.Duty;
import dev.dibs.internal.rules.Chore;
import dev.dibs.internal.rules.ClockReading;
import dev.dibs.internal.rules.Command;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Kind;
import dev.dibs.store.Portion;
import dev.dibs.store.Range;
import dev.dibs.store.Walk;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Finds the entries of one kind that are due and queues an ordinary command for each. It keeps no
 * state that matters: whatever fails is still due at the next sweep, here or on another instance.
 *
 * <p>A round starts at the oldest entry. While a key is busy or the clock is doubted some entries
 * stay due, so rounds then go on from where the last one ended, and what lies behind is looked over
 * at a page a second.
 */
final class Sweeper {
  private static final int PAGE = 1_000;
  private static final long REVIEW_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final Shared shared;
  private final Engine engine;
  private final Kind kind;
  private final Duty duty;
  private final Chores chores;

  // One round runs at a time, and only rounds use these.
  private Range.Due front;
  private Range.@Nullable Due review;
  private long reviewedAt;
  private boolean outrun;

  Sweeper(Shared shared, Engine engine, Kind kind, Duty duty) {
    this.shared = shared;
    this.engine = engine;
    this.kind = kind;
    this.duty = duty;
    this.chores = new Chores(shared, engine);
    this.front = Range.Due.by(kind, 0);
    this.reviewedAt = shared.scheduler.nanoTime();
  }

  /** An instance that only finds its work done stands back, and leaves it to the one in front. */
  void scheduleNext() {
    long interval = shared.store.pollInterval(duty.interval()).toNanos();
    long rest = outrun ? shared.backoff(1, interval, 2 * interval) : 0;
    shared.scheduler.schedule(() -> sweep(true), interval + rest);
  }

  private void sweep(boolean newRound) {
    if (engine.isClosed()) {
      return;
    }
    try {
      outrun = chores.takeOutrun();
      if (newRound && !outrun) {
        beginRound();
      }
      for (boolean more = !outrun; more; ) {
        if (chores.pauseIfFull(() -> sweep(false))) {
          return;
        }
        Portion page = queuePage(front);
        more = page.rest(front, PAGE) != null;
        front = page.entries().isEmpty() ? front : front.following(page.last());
      }
    } catch (RuntimeException | Error e) {
      if (!engine.isClosed()) {
        shared.warnings.warn("Looking for what has expired failed, and will be tried again", e);
      }
    }
    scheduleNext();
  }

  private void beginRound() {
    ClockReading clock = shared.readClock();
    long until = duty.timing().until(clock);
    long goBackTo = chores.takeGoBackTo();
    boolean anyStay = chores.anyKeyBusy() || duty.timing().leavesAny(clock);
    if (!anyStay || front.afterDue() > until) {
      front = Range.Due.by(kind, until);
      review = null;
    } else if (goBackTo <= front.afterDue()) {
      front = new Range.Due(kind, until, goBackTo, Key.of(kind, ""));
    } else {
      front = new Range.Due(kind, until, front.afterDue(), front.after());
      reviewPage(until);
    }
  }

  /** Finds what has failed behind the front, or was committed there late. */
  private void reviewPage(long until) {
    if (shared.scheduler.nanoTime() - reviewedAt >= REVIEW_NANOS && chores.hasRoom()) {
      reviewedAt = shared.scheduler.nanoTime();
      Range.Due range = review != null ? review : Range.Due.by(kind, until);
      Portion page = queuePage(range);
      review = page.rest(range, PAGE) == null ? null : range.following(page.last());
    }
  }

  private Portion queuePage(Range.Due range) {
    Portion portion = shared.store.scan(range, PAGE, Portion.BYTES);
    List<Entry> page = portion.entries();
    ClockReading clock = shared.readClock();
    page.stream()
        .filter(entry -> !duty.timing().leaves(entry.value(), clock))
        .forEach(entry -> chores.queue(entry, choreFor(entry)));
    if (duty.reportsLag() && range.after() == null) {
      long lag = page.isEmpty() ? 0 : Math.max(0, range.until() - page.get(0).value().due());
      Replies.observe(shared, observer -> observer.swept(Duration.ofMillis(lag)));
    }
    return portion;
  }

  private Chore choreFor(Entry entry) {
    return duty.chore().apply(entry.key(), shared.config.kinds());
  }

  /**
   * Deals with all that is due and needs no busy key, and tells how many entries that was.
   *
   * @param passedOver hears of each entry that is left
   */
  long sweepFree(Runnable passedOver) {
    return forEachPage(
        page -> {
          List<CompletableFuture<Chores.Ending>> attempts =
              page.stream().map(entry -> chores.attempt(choreFor(entry), null)).toList();
          int done = 0;
          for (CompletableFuture<Chores.Ending> attempt : attempts) {
            Chores.Ending ending = attempt.join();
            if (ending.busy() == null) {
              ending.outcome().orThrow();
              done++;
            } else {
              passedOver.run();
            }
          }
          return done;
        });
  }

  /** Deals with all that is due, waiting for busy keys, and tells how many entries that was. */
  long sweepAll() {
    return forEachPage(
        page -> {
          engine
              .callAll(page.stream().<Command<?>>map(this::choreFor).toList())
              .forEach(Outcome::orThrow);
          return page.size();
        });
  }

  private long forEachPage(ToIntFunction<List<Entry>> work) {
    Range due = Range.Due.by(kind, duty.timing().until(shared.readClock()));
    return new Walk(shared.store, due, PAGE).sumOverPages(work);
  }
}
