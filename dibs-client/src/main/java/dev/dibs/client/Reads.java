package dev.dibs.client;

import dev.dibs.Code;
import dev.dibs.Done;
import dev.dibs.Failed;
import dev.dibs.Outcome;
import dev.dibs.Refused;
import dev.dibs.Unknown;
import dev.dibs.client.Servers.Server;
import dev.dibs.internal.input.Refusal;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sends requests that are safe to repeat, one to a call and a few at a time. */
final class Reads {
  private static final int MOST_WAITING = 4_096;

  private final Config config;
  private final Servers servers;
  private final Threads threads;
  private final @Nullable Duration longPatience;
  private final ThreadPoolExecutor lanes;

  /** {@code longPatience} lets an attempt outlast the timeout, which then only ends the repeats. */
  Reads(
      Config config,
      Servers servers,
      Threads threads,
      int atOnce,
      @Nullable Duration longPatience) {
    this.config = config;
    this.servers = servers;
    this.threads = threads;
    this.longPatience = longPatience;
    this.lanes =
        new ThreadPoolExecutor(
            atOnce,
            atOnce,
            1,
            TimeUnit.MINUTES,
            new LinkedBlockingQueue<>(MOST_WAITING),
            Threads.named("dibs-client-read-"));
    lanes.allowCoreThreadTimeOut(true);
  }

  /** Makes the message, which may be refused, and waits for its outcome. */
  <T> Outcome<T> fetch(Supplier<Message<T>> message) {
    try {
      return start(message).get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return new Failed<>(Code.UNAVAILABLE, "the caller was interrupted");
    } catch (ExecutionException e) {
      throw new IllegalStateException(e.getCause());
    }
  }

  <T> CompletableFuture<Outcome<T>> fetchAsync(Supplier<Message<T>> message) {
    return start(message).thenApplyAsync(outcome -> outcome, threads::callBack);
  }

  private <T> CompletableFuture<Outcome<T>> start(Supplier<Message<T>> maker) {
    long deadline = System.nanoTime() + config.timeout().toNanos();
    try {
      Message<T> message = maker.get();
      return CompletableFuture.supplyAsync(() -> repeat(message, deadline), lanes);
    } catch (Refusal refusal) {
      return CompletableFuture.completedFuture(new Refused<>(refusal.reason()));
    } catch (RejectedExecutionException e) {
      return CompletableFuture.completedFuture(
          lanes.isShutdown()
              ? new Failed<>(Code.UNAVAILABLE, "Dibs is closed")
              : new Failed<>(Code.OVERLOADED, "too many lists are waiting"));
    }
  }

  private <T> Outcome<T> repeat(Message<T> message, long deadline) {
    Tries tries = new Tries(servers);
    Outcome<T> last = new Failed<>(Code.OVERLOADED, "other reads took all of its time");
    for (Server server; (server = tries.next(deadline)) != null; ) {
      long patience =
          longPatience != null
              ? longPatience.toNanos()
              : Math.min(config.attemptTimeout().toNanos(), deadline - System.nanoTime());
      last = tries.send(server, message, patience);
      if (last instanceof Done || last instanceof Refused) {
        server.worked();
        break;
      }
      if (lanes.isShutdown()) {
        break;
      }
    }
    return last instanceof Unknown ? new Failed<>(Code.UNAVAILABLE, last.message()) : last;
  }

  /** Takes no more, and gives each read that it has one more attempt at most. */
  void close() {
    lanes.shutdown();
    try {
      boolean unused = lanes.awaitTermination(config.timeout().toNanos(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
