package dev.dibs.server.api;

import dev.dibs.Dibs;
import dev.dibs.internal.requests.Arguments;
import dev.dibs.internal.requests.Operation;
import dev.dibs.internal.requests.Options;
import dev.dibs.server.http.Exchange;

/** Serves a seat map. A caller who has the current one costs a read of the pool, and of no row. */
final class SeatMaps {
  static final String OPERATION = "getSeatMap";

  private SeatMaps() {}

  static Endpoint endpoint(Operation operation) {
    Endpoint whole = new Endpoint(operation);
    return new Endpoint(operation, (dibs, in, exchange) -> respond(whole, dibs, in, exchange));
  }

  private static void respond(Endpoint whole, Dibs dibs, Arguments in, Exchange exchange) {
    String known = in.find(Operation.IF_NONE_MATCH);
    if (known == null) {
      whole.respond(dibs, in, exchange);
      return;
    }
    Options tags = new Options(null, null, known);
    exchange.whenDone(
        dibs.async().pools().get((String) in.get(whole.operation.fields().named("pool"))),
        pool -> {
          if (tags.rulesOut(pool.value().etag())) {
            Views.putHeaders(pool, exchange);
            exchange.send(304, "application/json", new byte[0]);
          } else {
            whole.respond(dibs, in, exchange);
          }
        });
  }
}
