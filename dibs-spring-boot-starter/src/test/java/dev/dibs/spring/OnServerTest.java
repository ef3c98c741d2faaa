package dev.dibs.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.dibs.Dibs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;

/** {@code dibs.url}, against a stand-in that answers every batch with one counter. */
class OnServerTest {
  private static final byte[] ANSWER =
      """
      {"results": [{"status": 200, "effect": "changed", "body": {"name": "n", "value": 7, "version": 1}}]}
      """
          .getBytes(StandardCharsets.UTF_8);

  private final List<String> tokens = new CopyOnWriteArrayList<>();
  private HttpServer server;
  private String url;

  @BeforeEach
  void serve() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/v1/batch",
        exchange -> {
          tokens.add(exchange.getRequestHeaders().getFirst("Authorization"));
          exchange.sendResponseHeaders(200, ANSWER.length);
          exchange.getResponseBody().write(ANSWER);
          exchange.close();
        });
    server.start();
    url = "--dibs.url=http://127.0.0.1:" + server.getAddress().getPort();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void theUrlSelectsTheClientWhoseWritesNeverCommitApartInSilence() {
    try (ConfigurableApplicationContext context =
        Apps.withJdbc().run(url, "--dibs.store=", "--dibs.token=secret")) {
      Dibs dibs = context.getBean(Dibs.class);
      assertThat(dibs.counters().add("n", 1).orThrow().value()).isEqualTo(7);

      Apps.transactions(context)
          .executeWithoutResult(
              status -> {
                assertThatIllegalStateException()
                    .isThrownBy(() -> dibs.counters().add("n", 1).orThrow())
                    .withMessageContainingAll("server", "dibs.outside()");
                assertThat(tokens).hasSize(1);
                dibs.counters().get("n").orThrow();
                dibs.outside().counters().add("n", 1).orThrow();
              });
    }
    assertThat(tokens).hasSize(3).containsOnly("Bearer secret");
  }

  @Test
  void aUrlBesideAStoreStopsTheStart() {
    assertThatThrownBy(() -> Apps.withJdbc().run(url))
        .rootCause()
        .hasMessageContainingAll("dibs.url", "dibs.store");
  }
}
