package dev.dibs;

import dev.dibs.internal.Backoff;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Tries again, after a jittered pause, while the answer is one refusal. It serves one call. */
final class Retry {
  private static final Backoff BACKOFF =
      Backoff.between(Duration.ofMillis(10), Duration.ofMillis(250));

  private final Code refusal;
  private final long deadline;
  private int retriesLeft;
  private int pauses;

  Retry(Code refusal, int retries, Duration within) {
    this.refusal = refusal;
    this.retriesLeft = retries;
    this.deadline = System.nanoTime() + within.toNanos();
  }

  /** Pauses on the caller's thread. An interrupt ends the wait with the last refusal. */
  <T> Outcome<T> run(Supplier<Outcome<T>> attempt) {
    while (true) {
      Outcome<T> outcome = attempt.get();
      long nanos = pauseAfter(outcome);
      if (nanos <= 0) {
        return outcome;
      }
      try {
        TimeUnit.NANOSECONDS.sleep(nanos);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        return outcome;
      }
    }
  }

  /** Pauses on no thread. */
  <T> CompletableFuture<Outcome<T>> runAsync(
      Supplier<CompletableFuture<Outcome<T>>> attempt, Executor executor) {
    CompletableFuture<Outcome<T>> result = new CompletableFuture<>();
    new Runnable() {
      @Override
      @SuppressWarnings("FutureReturnValueIgnored") // Every ending reaches the result.
      public void run() {
        attempt
            .get()
            .whenComplete(
                (outcome, fault) -> {
                  long nanos = fault == null ? pauseAfter(outcome) : 0;
                  if (nanos > 0) {
                    // The JDK's timer outlives the engine's, so closing Dibs leaves nobody waiting.
                    CompletableFuture.delayedExecutor(nanos, TimeUnit.NANOSECONDS, executor)
                        .execute(this);
                  } else if (fault == null) {
                    result.complete(outcome);
                  } else {
                    result.completeExceptionally(fault);
                  }
                });
      }
    }.run();
    return result;
  }

  private long pauseAfter(Outcome<?> outcome) {
    if (outcome.code() != refusal || retriesLeft-- <= 0) {
      return 0;
    }
    return Math.min(
        BACKOFF.nanos(pauses++, ThreadLocalRandom.current()), deadline - System.nanoTime());
  }
}
