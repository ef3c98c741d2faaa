package dev.dibs.server.http;

import dev.dibs.Code;
import io.netty.handler.codec.TooLongFrameException;
import io.netty.handler.codec.http.TooLongHttpLineException;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One event loop's share of the connections: admits each request and hands it to the site. */
final class Listener {
  private static final Logger LOG = LoggerFactory.getLogger(Listener.class);
  private static final int LONGEST_PATH = 8 << 10;

  /** Has room for a query with a thousand skus of 60 bytes. */
  private static final int LONGEST_LINE = 64 << 10;

  private static final int LONGEST_HEADERS = 16 << 10;

  private final Context context;
  private final Shared shared;
  private final Site site;
  private final Mounts mounts;
  private final HttpServer server;
  private final Map<HttpConnection, Client> clients = new HashMap<>();
  private final Consumer<Exchange> admit = this::admit;

  Listener(Context context, Shared shared, Site site) {
    this.context = context;
    this.shared = shared;
    this.site = site;
    this.mounts = new Mounts(context.owner(), site, this::exchange);
    this.server = context.owner().createHttpServer(options(shared.settings));
    site.mount(mounts);
  }

  private static HttpServerOptions options(HttpSettings settings) {
    return new HttpServerOptions()
        .setAcceptBacklog(4_096)
        .setSsl(settings.tls() != null)
        .setKeyCertOptions(settings.tls())
        .setHttp2ClearTextEnabled(false)
        .setPerFrameWebSocketCompressionSupported(false)
        .setPerMessageWebSocketCompressionSupported(false)
        .setHandle100ContinueAutomatically(true)
        .setMaxInitialLineLength(LONGEST_LINE)
        .setMaxHeaderSize(LONGEST_HEADERS)
        .setMaxChunkSize(64 << 10);
  }

  /** Listens, and gives the port. */
  Future<Integer> listen() {
    HttpSettings settings = shared.settings;
    context.owner().setPeriodic(Client.TICK_MILLIS, unused -> tick());
    // On a negative port, all event loops share one that the system picks.
    int port = settings.port() == 0 ? -1 : settings.port();
    return server
        .connectionHandler(this::connected)
        .exceptionHandler(fault -> LOG.debug("A connection failed", fault))
        .invalidRequestHandler(this::malformed)
        .requestHandler(this::received)
        .listen(port, settings.address().getHostAddress())
        .map(HttpServer::actualPort);
  }

  private void tick() {
    for (Client client : List.copyOf(clients.values())) {
      client.tick(shared.memory.exhausted());
    }
  }

  Future<Void> shutdown(Duration grace) {
    return server.shutdown(grace.toMillis(), TimeUnit.MILLISECONDS);
  }

  private void connected(HttpConnection connection) {
    boolean surplus = shared.connections.incrementAndGet() > shared.settings.maxConnections();
    clients.put(connection, new Client(connection, shared.settings, surplus));
    connection.exceptionHandler(fault -> LOG.debug("A connection failed", fault));
    connection.closeHandler(
        unused -> {
          clients.remove(connection);
          shared.connections.decrementAndGet();
        });
  }

  private Exchange exchange(HttpServerRequest request) {
    return new Exchange(request, context, shared);
  }

  private void received(HttpServerRequest request) {
    Exchange exchange = exchange(request);
    Client client = clients.get(request.connection());
    if (client == null) {
      return;
    }
    client.began(exchange);
    if (client.isSurplus()) {
      exchange.refuseAndClose(Problem.of(Code.OVERLOADED, "there are too many connections"));
    } else if (request.uri().length() > LONGEST_PATH
        && request.uri().lastIndexOf('?', LONGEST_PATH) < 0) {
      exchange.refuseAndClose(tooLong(414, "the path", LONGEST_PATH));
    } else if (request.response().writeQueueFull()) {
      // A client that sends requests ahead gets no more answers until it has read the last.
      request.pause();
      request.response().drainHandler(unused -> resume(exchange));
    } else {
      exchange.guard(admit, exchange);
    }
  }

  private void resume(Exchange exchange) {
    exchange.request().response().drainHandler(null);
    exchange.request().resume();
    exchange.guard(admit, exchange);
  }

  private void admit(Exchange exchange) {
    Problem foreign = shared.settings.access().refuseForeign(exchange.request());
    if (foreign != null) {
      exchange.refuse(foreign);
    } else if (shared.memory.exhausted()) {
      exchange.refuse(Problem.busy());
    } else if (!site.serve(exchange)) {
      exchange.request().response().putHeader("X-Content-Type-Options", "nosniff");
      mounts.handle(exchange.request());
    }
  }

  private void malformed(HttpServerRequest request) {
    Throwable cause = request.decoderResult().cause();
    // The decoder's own message may quote a header, and so a token.
    Problem problem =
        cause instanceof TooLongHttpLineException
            ? tooLong(414, "the request line", LONGEST_LINE)
            : cause instanceof TooLongFrameException
                ? tooLong(431, "the headers", LONGEST_HEADERS)
                : Problem.of(Code.INVALID_REQUEST, "the request is not valid HTTP");
    exchange(request).refuseAndClose(problem);
  }

  private static Problem tooLong(int status, String part, int limit) {
    return Problem.of(status, Code.TOO_LARGE.id(), part + " must be at most " + limit + " bytes");
  }
}
