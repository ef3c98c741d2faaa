package dev.dibs.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.dibs.internal.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * A server on loopback that answers each batch as the test says. All its actions add to counters.
 */
final class StandIn implements AutoCloseable {
  /** Answers the batch of this number, counted from 0. */
  interface Script {
    void answer(int number, Batch batch) throws IOException, InterruptedException;
  }

  record Batch(HttpExchange exchange, List<JsonNode> actions, long at) {
    void done(boolean replayed) throws IOException {
      each(
          action ->
              "{'status': 200, 'effect': 'changed', 'replayed': %s, 'body': {'name': %s, 'value': 1, 'version': 1}}"
                  .formatted(replayed, action.get("name")));
    }

    void each(Function<JsonNode, String> result) throws IOException {
      send(
          200,
          actions.stream().map(result).collect(Collectors.joining(",", "{'results': [", "]}")));
    }

    void send(int status, String body) throws IOException {
      byte[] bytes = body.replace('\'', '"').getBytes(StandardCharsets.UTF_8);
      exchange.sendResponseHeaders(status, bytes.length);
      exchange.getResponseBody().write(bytes);
    }

    String key() {
      return actions.get(0).required("idempotencyKey").asText();
    }
  }

  final List<Batch> batches = new CopyOnWriteArrayList<>();
  volatile boolean healthy = true;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;

  /** A script that sends nothing breaks the connection. */
  StandIn(Script script) throws IOException {
    AtomicInteger numbers = new AtomicInteger();
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setExecutor(threads);
    server.createContext(
        "/health",
        exchange -> {
          exchange.sendResponseHeaders(healthy ? 200 : 503, -1);
          exchange.close();
        });
    server.createContext(
        "/v1/batch",
        exchange -> {
          try (exchange) {
            JsonNode actions = Json.MAPPER.readTree(exchange.getRequestBody()).required("actions");
            Batch batch = new Batch(exchange, actions.valueStream().toList(), System.nanoTime());
            batches.add(batch);
            script.answer(numbers.getAndIncrement(), batch);
          } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
          }
        });
    server.start();
  }

  static String problem(int status, String code) {
    return "{'status': %d, 'code': '%s', 'detail': 'as the test says'}".formatted(status, code);
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  @Override
  public void close() {
    threads.shutdownNow();
    server.stop(0);
  }
}
