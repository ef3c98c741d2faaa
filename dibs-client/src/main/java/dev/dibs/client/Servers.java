package dev.dibs.client;

import dev.dibs.Outcome;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The servers in the order of preference, and which are healthy. One that has failed is asked for
 * its health once a second while calls pass it by, and is used again when it is well.
 */
final class Servers {
  private static final Logger LOG = LoggerFactory.getLogger(Servers.class);
  private static final long BETWEEN_PROBES = TimeUnit.SECONDS.toNanos(1);
  private static final long PROBE_PATIENCE = TimeUnit.SECONDS.toNanos(3);
  private static final Message<Long> PROBE =
      Message.of("GET", "/health", body -> body.transferTo(OutputStream.nullOutputStream()));

  /** One server. It counts as healthy until it fails. */
  final class Server {
    final String url;
    private volatile boolean healthy = true;
    private volatile long failedAt;
    private final AtomicBoolean probing = new AtomicBoolean();

    private Server(String url) {
      this.url = url;
    }

    void worked() {
      if (!healthy) {
        healthy = true;
        LOG.info("The Dibs server {} answers again", url);
      }
    }

    void failed(String why) {
      failedAt = System.nanoTime();
      if (healthy) {
        healthy = false;
        LOG.warn("The Dibs server {} has failed: {}", url, why);
      }
    }

    private void probeIfDue() {
      if (System.nanoTime() - failedAt > BETWEEN_PROBES && probing.compareAndSet(false, true)) {
        threads.work(this::probe);
      }
    }

    private void probe() {
      Outcome<Long> health = transport.send(url, PROBE, PROBE_PATIENCE).outcome();
      if (health.isDone()) {
        worked();
      } else {
        failed(health.message());
      }
      probing.set(false);
    }
  }

  final Transport transport;
  private final Threads threads;
  private final List<Server> all;

  Servers(List<String> urls, Transport transport, Threads threads) {
    this.transport = transport;
    this.threads = threads;
    this.all = urls.stream().map(Server::new).toList();
  }

  /** Returns the healthy servers in order or, if there is none, all: the last to fail last. */
  List<Server> candidates() {
    List<Server> healthy = new ArrayList<>(all.size());
    for (Server server : all) {
      if (server.healthy) {
        healthy.add(server);
      } else if (all.size() > 1) {
        server.probeIfDue();
      }
    }
    if (!healthy.isEmpty()) {
      return healthy;
    }
    long now = System.nanoTime();
    return all.stream()
        .map(server -> Map.entry(server.failedAt - now, server))
        .sorted(Map.Entry.comparingByKey())
        .map(Map.Entry::getValue)
        .toList();
  }
}
