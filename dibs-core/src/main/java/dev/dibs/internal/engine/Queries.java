package dev.dibs.internal.engine;

import dev.dibs.Code;
import dev.dibs.DibsException;
import dev.dibs.Done;
import dev.dibs.Failed;
import dev.dibs.Outcome;
import dev.dibs.Refused;
import dev.dibs.internal.rules.Command;
import dev.dibs.internal.rules.Query;
import dev.dibs.internal.rules.Refusal;
import dev.dibs.store.Source;
import dev.dibs.store.StoreException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs lists and other direct reads, a few at a time so that they leave the store to commits. */
final class Queries {
  private static final Logger LOG = LoggerFactory.getLogger(Queries.class);
  private static final int MOST_WAITING = 4_096;

  /** A lost connection shows only when it is used, so a second try usually works. */
  private static final int TRIES = 3;

  private record Reading(Shared shared, Source source, Gateway gateway) implements Query.Lookup {
    @Override
    public long now() {
      return shared.store.now();
    }

    @Override
    public boolean joinable() {
      return shared.joinable;
    }

    @Override
    public List<Outcome<?>> decide(List<Command<?>> reads) {
      return gateway.callAll(reads);
    }
  }

  private final Shared shared;
  private final Engine engine;
  private final int atOnce;
  private final Semaphore blockingTurns;
  private final Queue<Runnable> waiting = new ArrayDeque<>();
  private int running;

  Queries(Shared shared, Engine engine, int atOnce) {
    this.shared = shared;
    this.engine = engine;
    this.atOnce = atOnce;
    this.blockingTurns = new Semaphore(atOnce, true);
  }

  <T> Outcome<T> run(Query<T> query) {
    if (engine.isClosed()) {
      return Dispatcher.closed();
    }
    try {
      if (!blockingTurns.tryAcquire(shared.config.timeout().toNanos(), TimeUnit.NANOSECONDS)) {
        return overloaded();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return new Failed<>(Code.UNAVAILABLE, "the caller was interrupted");
    }
    try {
      return attempt(query);
    } finally {
      blockingTurns.release();
    }
  }

  <T> CompletableFuture<Outcome<T>> runAsync(Query<T> query) {
    if (engine.isClosed()) {
      return CompletableFuture.completedFuture(Dispatcher.closed());
    }
    CompletableFuture<Outcome<T>> future = new CompletableFuture<>();
    long deadline = shared.scheduler.nanoTime() + shared.config.timeout().toNanos();
    Executor callbacks =
        Objects.requireNonNullElse(shared.config.callbackExecutor(), shared.scheduler);
    Runnable task =
        () -> {
          Outcome<T> outcome =
              shared.scheduler.nanoTime() - deadline > 0 ? overloaded() : attempt(query);
          try {
            callbacks.execute(() -> future.complete(outcome));
          } catch (RejectedExecutionException e) {
            future.complete(outcome);
          }
        };
    synchronized (this) {
      if (waiting.size() >= MOST_WAITING) {
        return CompletableFuture.completedFuture(overloaded());
      }
      waiting.add(task);
      if (running == atOnce) {
        return future;
      }
      running++;
    }
    shared.scheduler.execute(this::work);
    return future;
  }

  private void work() {
    for (Runnable task; (task = next()) != null; ) {
      task.run();
    }
  }

  private synchronized @Nullable Runnable next() {
    if (waiting.isEmpty()) {
      running--;
    }
    return waiting.poll();
  }

  private <T> Outcome<T> attempt(Query<T> query) {
    long deadline = shared.scheduler.nanoTime() + shared.config.timeout().toNanos();
    for (int tries = 1; ; tries++) {
      Outcome<T> outcome;
      try {
        outcome = once(shared, shared.store, engine, query);
      } catch (RuntimeException | Error e) {
        LOG.error("A query failed", e);
        return new Failed<>(Code.INTERNAL_ERROR, "the query met a fault in Dibs");
      }
      if (outcome.code() != Code.UNAVAILABLE
          || tries == TRIES
          || shared.scheduler.nanoTime() - deadline > 0) {
        return outcome;
      }
    }
  }

  static <T> Outcome<T> once(Shared shared, Source source, Gateway gateway, Query<T> query) {
    try {
      return Done.unchanged(query.run(new Reading(shared, source, gateway)));
    } catch (Refusal refusal) {
      return new Refused<>(refusal.reason());
    } catch (StoreException e) {
      return new Failed<>(Code.UNAVAILABLE, e.getMessage());
    } catch (DibsException e) {
      return new Failed<>(Code.UNAVAILABLE, String.valueOf(e.getMessage()));
    }
  }

  private static <T> Outcome<T> overloaded() {
    return new Failed<>(Code.OVERLOADED, "too many lists or audits are being read");
  }
}
