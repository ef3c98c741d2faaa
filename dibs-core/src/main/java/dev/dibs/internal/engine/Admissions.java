package dev.dibs.internal.engine;

import dev.dibs.Outcome;
import dev.dibs.internal.input.Limits;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The jobs that were accepted and not yet answered, oldest first. Guarded by the dispatcher. */
final class Admissions {
  private static final long MOST_BYTES = 32 << 20;

  /** Enough for the batches in flight and the next. */
  private static final int SHORT_STEPS = 8_192;

  private static final long SHORT_NANOS = TimeUnit.SECONDS.toNanos(5);

  private final int mostSteps;
  private @Nullable Job oldest;
  private @Nullable Job newest;
  private int steps;
  private long bytes;
  private long futuresAnswered;
  private boolean overflowed;
  private long overflowedAt;

  Admissions(int mostSteps) {
    this.mostSteps = mostSteps;
  }

  /**
   * An empty queue takes any job. One that overflows is kept short for a while: it has ridden out
   * no burst, and more waiting calls would only be more for the garbage collector to copy.
   */
  boolean hasRoomFor(int moreSteps, long moreBytes, long now) {
    if (oldest == null) {
      return true;
    }
    overflowed &= now - overflowedAt < SHORT_NANOS;
    if (!overflowed && steps > mostSteps - Math.min(moreSteps, Limits.BATCH_ACTIONS)) {
      overflowed = true;
      overflowedAt = now;
    }
    int limit = overflowed ? Math.min(mostSteps, SHORT_STEPS) : mostSteps;
    return moreSteps <= limit - steps && bytes + moreBytes <= MOST_BYTES;
  }

  void add(Job job) {
    job.older = newest;
    if (newest == null) {
      oldest = job;
    } else {
      newest.newer = job;
    }
    newest = job;
    steps += job.steps.size();
    bytes += job.weight;
  }

  /** Gives a job its one answer. */
  void answer(Job job, Outcome<?>[] outcomes) {
    job.answer = outcomes;
    futuresAnswered += job.caller == Job.Caller.ASYNC ? 1 : 0;
    if (job.older == null) {
      oldest = job.newer;
    } else {
      job.older.newer = job.newer;
    }
    if (job.newer == null) {
      newest = job.older;
    } else {
      job.newer.older = job.older;
    }
    job.older = null;
    job.newer = null;
    steps -= job.steps.size();
    bytes -= job.weight;
  }

  @Nullable Job oldest() {
    return oldest;
  }

  long futuresAnswered() {
    return futuresAnswered;
  }

  int steps() {
    return steps;
  }
}
