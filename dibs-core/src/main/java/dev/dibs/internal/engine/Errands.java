package dev.dibs.internal.engine;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dibs.Done;
import dev.dibs.Outcome;
import dev.dibs.internal.rules.Command;
import dev.dibs.store.Commit;
import dev.dibs.store.Key;
import dev.dibs.store.StoreException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * What a call inside a caller's transaction has the engine do on its own connections. None of it
 * waits long for a lock: the database could not see a deadlock that runs through the engine.
 */
final class Errands {
  private static final long LONGEST_REMEDY = Duration.ofMillis(250).toNanos();

  final Shared shared;
  private final Engine engine;

  Errands(Shared shared, Engine engine) {
    this.shared = shared;
    this.engine = engine;
  }

  /** Commits shifts, combined with everybody's. Returns the outcome if there was one in time. */
  Optional<Outcome<?>> reserve(List<Commit.Change> shifts, Duration left) {
    CompletableFuture<Outcome<?>[]> answer = new CompletableFuture<>();
    engine.submit(new Job(List.of(new Reservation(shifts)), Job.Caller.SWEEPER, answer::complete));
    return await(answer, left.toNanos());
  }

  /** Tries a remedy once with a key to itself, and tells whether that worked. */
  boolean remedy(Key key, Command<?> remedy, Duration left) {
    CompletableFuture<Outcome<?>[]> answer = new CompletableFuture<>();
    Job job = new Job(List.of(remedy), Job.Caller.SWEEPER, answer::complete);
    job.needSole(key, remedy);
    engine.submit(job);
    return await(answer, Math.min(left.toNanos(), LONGEST_REMEDY)).orElse(null) instanceof Done<?>;
  }

  void pause(long nanos) {
    await(new CompletableFuture<>(), nanos);
  }

  @CanIgnoreReturnValue
  private Optional<Outcome<?>> await(CompletableFuture<Outcome<?>[]> answer, long nanos) {
    try {
      shared.scheduler.await(answer, nanos);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new StoreException(StoreException.Problem.UNAVAILABLE, "the caller was interrupted", e);
    }
    return answer.isDone() ? Optional.of(answer.join()[0]) : Optional.empty();
  }
}
