package dev.dibs.server;

import dev.dibs.Code;
import dev.dibs.Dibs;
import dev.dibs.Failed;
import dev.dibs.Outcome;
import dev.dibs.server.http.Exchange;
import dev.dibs.server.http.Problem;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks the store on each {@code GET /health}. Callers need no token, so they share one probe. */
final class Health {
  private static final Logger LOG = LoggerFactory.getLogger(Health.class);
  private static final long PATIENCE_SECONDS = 2;

  private final Dibs dibs;
  private @Nullable CompletableFuture<Outcome<Instant>> probe;
  private volatile boolean failing;

  Health(Dibs dibs) {
    this.dibs = dibs;
  }

  void answer(Exchange exchange) {
    exchange.await(
        probe(),
        outcome -> {
          if (exchange.isStopping()) {
            exchange.refuse(Problem.of(Code.UNAVAILABLE, "the server is stopping"));
          } else if (outcome.isDone()) {
            exchange.send(200, Map.of("status", "ok"));
          } else {
            // The store's own words may name hosts and users.
            exchange.refuse(
                Problem.of(Code.UNAVAILABLE, "the store takes no writes; the log says why"));
          }
        });
  }

  private synchronized CompletableFuture<Outcome<Instant>> probe() {
    if (probe == null || probe.isDone()) {
      Outcome<Instant> late = new Failed<>(Code.UNAVAILABLE, "no answer");
      probe =
          dibs.async()
              .ping()
              .completeOnTimeout(late, PATIENCE_SECONDS, TimeUnit.SECONDS)
              .thenApply(this::logged);
    }
    return probe;
  }

  private Outcome<Instant> logged(Outcome<Instant> outcome) {
    if (outcome instanceof Failed<?> failed && !failing) {
      LOG.warn("The health check has begun to fail: {}", failed.message());
    }
    failing = !outcome.isDone();
    return outcome;
  }
}
