package dev.dibs.server.http;

import io.netty.util.NetUtil;
import io.vertx.core.Deployable;
import io.vertx.core.DeploymentOptions;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/** Serves a {@link Site} on one port, from one or more event loops. */
public final class Server {
  private final Shared shared;
  private final Vertx vertx;
  private final List<Listener> listeners = new CopyOnWriteArrayList<>();
  private volatile int port;

  /** Starts the event loops, without listening yet. {@code problems} hears each one's status. */
  public Server(HttpSettings settings, IntConsumer problems) {
    this.shared = new Shared(settings, problems);
    this.port = settings.port();
    this.vertx = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(settings.threads()));
  }

  /** Starts to serve, and returns the server's URL. */
  public String listen(Site site) throws IOException {
    Supplier<Deployable> loops =
        () ->
            context -> {
              Listener listener = new Listener(context, shared, site);
              listeners.add(listener);
              return listener.listen().onSuccess(actual -> port = actual);
            };
    try {
      join(
          vertx.deployVerticle(
              loops, new DeploymentOptions().setInstances(shared.settings.threads())));
    } catch (CompletionException e) {
      Throwable cause = e.getCause() != null ? e.getCause() : e;
      throw new IOException("cannot serve " + url() + ": " + cause.getMessage(), e);
    }
    return url();
  }

  /** Returns how many connections are open. */
  public int connections() {
    return shared.connections.get();
  }

  /** Takes no more requests, and waits up to {@code grace} for the answers that are due. */
  public void stop(Duration grace) {
    shared.stopping = true;
    join(Future.join(listeners.stream().map(listener -> listener.shutdown(grace)).toList()));
  }

  /** Cuts every connection and ends the event loops. */
  public void close() {
    join(vertx.close());
  }

  private String url() {
    String host = NetUtil.toAddressString(shared.settings.address());
    return (shared.settings.tls() != null ? "https://" : "http://")
        + NetUtil.toSocketAddressString(host, port);
  }

  private static void join(Future<?> future) {
    future.toCompletionStage().toCompletableFuture().join();
  }
}
