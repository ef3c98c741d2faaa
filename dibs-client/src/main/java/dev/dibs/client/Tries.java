package dev.dibs.client;

import dev.dibs.Code;
import dev.dibs.Failed;
import dev.dibs.Outcome;
import dev.dibs.Unknown;
import dev.dibs.client.Servers.Server;
import dev.dibs.internal.Backoff;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The attempts of one batch or one read: chooses a server for each, and leaves one that has failed
 * alone for a while. The pauses hold for these calls only, so a slow list delays no sale.
 */
final class Tries {
  private static final Backoff BACKOFF =
      Backoff.between(Duration.ofMillis(20), Duration.ofSeconds(1));

  /** How often a pause is broken to see whether another server has recovered. */
  private static final long LOOK_AGAIN = TimeUnit.MILLISECONDS.toNanos(100);

  /**
   * A server's pause.
   *
   * @param needs the least time in which to try it again. An attempt that the deadline cuts off
   *     would turn a sure failure into doubt
   */
  private record Rest(long until, long needs, int failures) {}

  private final Servers servers;
  private long lastSentAt;
  private final Map<Server, Rest> rests = new HashMap<>();

  Tries(Servers servers) {
    this.servers = servers;
  }

  /** Waits until a server may be tried. Returns null if the deadline comes first. */
  @Nullable Server next(long deadline) {
    for (long now; (now = System.nanoTime()) - deadline < 0; ) {
      long pause = Math.min(LOOK_AGAIN, deadline - now);
      for (Server server : servers.candidates()) {
        Rest rest = rests.get(server);
        if (rest != null && rest.until() - now > 0) {
          pause = Math.min(pause, rest.until() - now);
        } else if (rest == null || deadline - now > rest.needs()) {
          return server;
        }
      }
      LockSupport.parkNanos(pause);
    }
    return null;
  }

  /** Makes an attempt, and rests the server if it has no answer. */
  <T> Outcome<T> send(Server server, Message<T> message, long patienceNanos) {
    lastSentAt = System.nanoTime();
    Transport.Attempt<T> attempt = servers.transport.send(server.url, message, patienceNanos);
    Outcome<T> outcome = attempt.outcome();
    if (outcome instanceof Failed || outcome instanceof Unknown) {
      setback(server, outcome, attempt.retryAfter());
    }
    return outcome;
  }

  /** Rests a server that has settled nothing. One that is merely busy is still healthy. */
  void setback(Server server, Outcome<?> outcome, Duration retryAfter) {
    if (outcome.code() == Code.UNAVAILABLE || outcome instanceof Unknown) {
      server.failed(outcome.message());
    }
    rest(server, outcome, retryAfter);
  }

  /** Rests a server that has left a call unsettled. */
  void rest(Server server, Outcome<?> outcome, Duration retryAfter) {
    Rest last = rests.get(server);
    int failures = last == null ? 0 : last.failures();
    long pause =
        Math.max(retryAfter.toNanos(), BACKOFF.nanos(failures, ThreadLocalRandom.current()));
    long now = System.nanoTime();
    long needs = outcome instanceof Failed ? 2 * (now - lastSentAt) : 0;
    rests.put(server, new Rest(now + pause, needs, failures + 1));
  }
}
