package dev.dibs.server.http;

import io.netty.channel.Channel;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.impl.ConnectionBase;
import org.jspecify.annotations.Nullable;

/** One connection, looked at a few times a second so that requests need no timers of their own. */
final class Client {
  static final long TICK_MILLIS = 250;

  /** A body earns a millisecond for this many bytes, so that a large one has time to arrive. */
  private static final int BYTES_A_MILLISECOND = 64;

  private static final long SURPLUS_MILLIS = 1_000;

  private final HttpConnection connection;
  private final HttpSettings settings;
  private final boolean surplus;
  private @Nullable Exchange current;
  private long receivingMillis;
  private long idleMillis;

  /** Watches a connection; a {@code surplus} one stays only long enough to be refused. */
  Client(HttpConnection connection, HttpSettings settings, boolean surplus) {
    this.connection = connection;
    this.settings = settings;
    this.surplus = surplus;
  }

  boolean isSurplus() {
    return surplus;
  }

  void began(Exchange exchange) {
    current = exchange;
    receivingMillis = 0;
    idleMillis = 0;
  }

  /** While memory is short, a client that lets an answer wait for two ticks has had its time. */
  void tick(boolean memoryShort) {
    if (current != null && current.request().response().ended()) {
      current = null;
    }
    idleMillis = current == null || current.isStalled() ? idleMillis + TICK_MILLIS : 0;
    boolean hoards = memoryShort && idleMillis > TICK_MILLIS && !channel().isWritable();
    if (hoards || idleMillis > (surplus ? SURPLUS_MILLIS : settings.idleTimeout().toMillis())) {
      drop();
    } else if (current != null && !current.request().isEnded()) {
      hurry(current);
    } else if (current != null && current.isStopping()) {
      current.cancelWait();
    }
  }

  private void hurry(Exchange exchange) {
    HttpServerRequest request = exchange.request();
    receivingMillis += TICK_MILLIS;
    long allowed = settings.requestTimeout().toMillis() + request.bytesRead() / BYTES_A_MILLISECOND;
    if (receivingMillis > allowed && !request.response().headWritten()) {
      exchange.refuseAndClose(Problem.of(408, "request_timeout", "the body arrived too slowly"));
    }
  }

  /** Closes at once. The connection's own close would first wait for unread answers to go out. */
  @SuppressWarnings("FutureReturnValueIgnored") // Nothing can be done if closing fails.
  private void drop() {
    channel().pipeline().firstContext().close();
  }

  private Channel channel() {
    return ((ConnectionBase) connection).channel();
  }
}
