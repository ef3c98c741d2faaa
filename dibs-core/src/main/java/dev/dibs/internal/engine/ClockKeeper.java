package dev.dibs.internal.engine;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dibs.internal.rules.ClockReading;
import dev.dibs.store.Commit;
import dev.dibs.store.Entry;
import dev.dibs.store.Log;
import dev.dibs.store.PackedEvents;
import dev.dibs.store.Store;
import dev.dibs.store.StoreException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the {@link ClockMark} up to date, and has entries redated when a clock that ran ahead, here
 * or on another instance, has come back.
 */
final class ClockKeeper {
  private static final Logger LOG = LoggerFactory.getLogger(ClockKeeper.class);

  /** Half the tolerance, so that a quick restart is no jump. */
  private static final long SAVE_MILLIS = ClockReading.TOLERANCE / 2;

  /** What is saved as soon as it changes. */
  private record Standing(boolean doubted, boolean wasAhead) {
    static final Standing STEADY = new Standing(false, false);
  }

  private final Shared shared;
  private final Redating redating;
  private volatile Standing saved = Standing.STEADY;

  // Only the ticks use these, and one runs at a time.
  private Standing seen = Standing.STEADY;
  private long savedAt;
  private boolean redatedOnce;

  ClockKeeper(Shared shared, Redating redating) {
    this.shared = shared;
    this.redating = redating;
    this.savedAt = shared.scheduler.nanoTime();
  }

  /** Returns where the clock was last known to stand: by the mark, or else by the oldest event. */
  static ClockMark lastKnown(Store store, Warnings warnings) {
    try {
      Entry stored = load(store);
      if (stored != null) {
        return (ClockMark) stored.value();
      }
      List<Log.Segment> oldest = store.log().read(1, 1).segments();
      if (!oldest.isEmpty()) {
        return ClockMark.rightAt(oldest.get(0).at());
      }
    } catch (StoreException e) {
      warnings.warn("The clock could not be checked against the store, and is believed", e);
    }
    return ClockMark.rightAt(store.now());
  }

  private static @Nullable Entry load(Store store) {
    return store.load(List.of(ClockMark.KEY)).get(ClockMark.KEY);
  }

  private Standing standing(ClockReading clock) {
    return new Standing(clock.doubted(), clock.inFuture(shared.clock.mark().highest()));
  }

  /** Looks at the clock, and does I/O only when that is called for. */
  void tick() {
    ClockReading clock = shared.readClock();
    Standing standing = standing(clock);
    long nanos = shared.scheduler.nanoTime();
    if (standing.equals(seen) && TimeUnit.NANOSECONDS.toMillis(nanos - savedAt) < SAVE_MILLIS) {
      return;
    }
    if (standing.doubted && !seen.doubted) {
      LOG.info(
          "The clock shows {}, but was last known to be right at {}. For up to {} Dibs deletes"
              + " only what is old by both",
          Instant.ofEpochMilli(clock.now()),
          Instant.ofEpochMilli(clock.trusted()),
          Duration.ofMillis(TrustedClock.probation(clock.now() - clock.trusted())));
    }
    seen = standing;
    savedAt = nanos;
    long highest = save(Long.MIN_VALUE);
    if (!clock.inFuture(highest)) {
      redatedOnce = false;
    } else if (redating.run() == 0 && redatedOnce) {
      shared.clock.mended(highest);
      save(highest);
      redatedOnce = false;
    } else {
      // One more look, for what an open transaction or a lagging index has hidden from this one.
      redatedOnce = true;
    }
  }

  /** Saves what a restart must know, if the clock has not been steady. */
  void beforeClose() {
    Standing standing = standing(shared.readClock());
    if (standing.doubted || !standing.equals(saved)) {
      save(Long.MIN_VALUE);
    }
  }

  /** Believes the clock, and redates what this instance knows to be dated ahead of it. */
  void believeNow() {
    ClockReading clock = shared.clock.believe(shared.store.now());
    long highest = shared.clock.mark().highest();
    if (clock.inFuture(highest) && redating.run() == 0) {
      shared.clock.mended(highest);
    }
  }

  /** Writes the mark, and returns the highest time above {@code mended} that any instance saw. */
  @CanIgnoreReturnValue
  private long save(long mended) {
    Entry stored = load(shared.store);
    ClockMark theirs = stored == null ? null : (ClockMark) stored.value();
    ClockReading clock = shared.readClock();
    Standing standing = standing(clock);
    ClockMark own = shared.clock.mark();
    long highest =
        theirs != null && theirs.highest() > mended
            ? Math.max(own.highest(), theirs.highest())
            : own.highest();
    ClockMark mark = new ClockMark(own.trusted(), highest, own.jump(), own.lasted());
    Commit.Change change =
        new Commit.Change(Commit.Op.PUT, ClockMark.KEY, Slot.stampOf(stored), theirs, mark);
    try {
      shared
          .store
          .prepare(
              new Commit(
                  shared.newId(),
                  clock.latest(),
                  Long.MAX_VALUE,
                  List.of(change),
                  PackedEvents.NONE))
          .send();
      saved = standing;
    } catch (StoreException e) {
      // Another instance has just written it.
      if (e.problem() != StoreException.Problem.CONFLICT) {
        throw e;
      }
    }
    return highest;
  }
}
