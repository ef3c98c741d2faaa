package dev.dibs.server.api;

import dev.dibs.Dibs;
import dev.dibs.Lease;
import dev.dibs.Outcome;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.requests.Arguments;
import dev.dibs.internal.requests.Fields;
import dev.dibs.internal.requests.Operation;
import dev.dibs.server.http.Exchange;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/** Takes a lease for a caller who may wait for it. */
final class LeaseWaits {
  static final String OPERATION = "acquireLease";

  private final Fields fields;

  private LeaseWaits(Operation operation) {
    this.fields = operation.fields();
  }

  static Endpoint endpoint(Operation operation) {
    return new Endpoint(operation, new LeaseWaits(operation)::respond);
  }

  private void respond(Dibs dibs, Arguments in, Exchange exchange) {
    if (in.find(fields.named("group")) != null) {
      throw Refusal.invalid("group", "is only for an action of a batch");
    }
    Duration wait =
        Objects.requireNonNullElse((Duration) in.find(fields.named("waitSeconds")), Duration.ZERO);
    CompletableFuture<Outcome<Lease>> call =
        dibs.async()
            .leases()
            .idempotencyKey(in.find(Operation.KEY))
            .ifMatch(in.find(Operation.IF_MATCH))
            .ifNoneMatch(in.find(Operation.IF_NONE_MATCH))
            .acquire(
                (String) in.get(fields.named("name")),
                (String) in.get(fields.named("owner")),
                (Duration) in.get(fields.named("ttlSeconds")),
                wait);
    if (!wait.isZero()) {
      // Else a caller who has left would get the lease, and block it for its whole time to live.
      exchange.cancelWhenUnwanted(call);
    }
    exchange.whenDone(
        call,
        done -> {
          Views.putHeaders(done, exchange);
          exchange.send(200, done.value());
        });
  }
}
