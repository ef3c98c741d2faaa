package dev.dibs.server.api;

import dev.dibs.Code;
import dev.dibs.Dibs;
import dev.dibs.Events;
import dev.dibs.Paging;
import dev.dibs.internal.input.Limits;
import dev.dibs.internal.requests.Arguments;
import dev.dibs.internal.requests.FeedRequest;
import dev.dibs.internal.requests.Operation;
import dev.dibs.server.http.Exchange;
import dev.dibs.server.http.Problem;
import dev.dibs.server.http.Text;
import io.vertx.core.http.HttpHeaders;
import java.util.concurrent.Semaphore;

/** The feed, a page at a time or as server-sent events. */
final class EventFeed {

  /** Each stream polls the store, and shares its turns with the lists. */
  private static final int MOST_STREAMS = 256;

  private final Operation operation = Operation.of(FeedRequest.class);
  private final Semaphore streams = new Semaphore(MOST_STREAMS);

  Endpoint endpoint() {
    return new Endpoint(operation, this::respond);
  }

  private void respond(Dibs dibs, Arguments in, Exchange exchange) {
    String accept = exchange.request().getHeader(HttpHeaders.ACCEPT);
    boolean stream = accept != null && accept.contains(EventStream.TYPE);
    String resume = stream ? Text.header(exchange.request(), "Last-Event-ID") : null;
    Paging given = ((FeedRequest) operation.decode(in)).paging();
    Paging asked =
        stream && !in.has(operation.fields().named("limit"))
            ? new Paging(given.after(), Limits.PAGE)
            : given;
    Paging paging = resume == null || resume.isEmpty() ? asked : asked.after(resume);
    if (FeedRequest.LATEST.equals(paging.after())) {
      exchange.whenDone(
          dibs.events().latestCursorAsync(),
          latest -> read(dibs.events(), paging.after(latest.value()), stream, exchange));
    } else {
      read(dibs.events(), paging, stream, exchange);
    }
  }

  /** Reads the first page before a stream begins, so that a bad cursor gets its own status. */
  private void read(Events events, Paging paging, boolean stream, Exchange exchange) {
    exchange.whenDone(
        events.readAsync(paging),
        first -> {
          if (!stream) {
            // As text at once: decoded, a page that waits for a slow client is many times the size.
            exchange.send(200, first.value());
          } else if (streams.tryAcquire()) {
            new EventStream(events, exchange, paging, streams::release).start(first.value());
          } else {
            exchange.refuse(Problem.of(Code.OVERLOADED, "too many event streams are open"));
          }
        });
  }
}
