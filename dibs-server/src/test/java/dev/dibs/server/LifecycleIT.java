package dev.dibs.server;

import static dev.dibs.server.LimitsIT.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.servers.DibsProcess;
import dev.dibs.servers.LocalPostgres;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LifecycleIT {
  @Test
  void sigtermFinishesWhatWasAccepted(@TempDir Path folder) throws IOException {
    Map<String, String> store = Map.of("DIBS_STORE", folder.toString());
    try (DibsProcess server = DibsProcess.serve(store);
        Wire upload = new Wire(server);
        Wire stream = new Wire(server);
        Wire waiter = new Wire(server)) {
      assertFails(DibsProcess.run(store, "serve", "--port=0"), folder.toString());
      assertFails(DibsProcess.run("serve", "--port=" + server.port()), "already in use");

      String lease = "{\"owner\":\"a\",\"ttlSeconds\":600,\"waitSeconds\":600}";
      server.send("POST", "/v1/leases/job/acquire", lease);
      waiter.send(Wire.head("POST /v1/leases/job/acquire", "", lease.length()) + lease);
      upload.send(Wire.head("PUT /v1/items/late", "Expect: 100-continue\r\n", 12));
      upload.readUntil("\r\n\r\n");
      stream.send(Wire.head("GET /v1/events", "Accept: text/event-stream\r\n", 0));
      stream.readUntil("\r\n\r\n");

      server.terminate();
      assertThat(stream.readAll()).endsWith("0\r\n\r\n");
      assertThat(waiter.readAll()).startsWith("HTTP/1.1 503");
      upload.send("{\"onHand\":7}");
      assertThat(upload.readAll()).startsWith("HTTP/1.1 201");
      assertThat(server.awaitExit()).isEqualTo(143);
      assertThat(server.log()).isEmpty();
    }
    try (DibsProcess server = DibsProcess.serve(store)) {
      new Caller(server).call(200, "GET /v1/items/late").has("/onHand", 7);
    }
  }

  @Test
  void theJarKnowsItsVersion() {
    assertThat(DibsProcess.run("--version").out()).matches("Dibs [0-9]+\\.[0-9]+\\.\\S+\n");
  }

  @Test
  void healthFollowsPostgresAndNoPasswordGetsOut() {
    try (LocalPostgres postgres = LocalPostgres.start()) {
      String url = postgres.jdbcUrl() + "&password=hunter2";
      try (DibsProcess server =
          DibsProcess.serve(
              "--store", url, "--schema=shop", "--strategy=row-lock", "--timeout=2s")) {
        Caller api = new Caller(server);
        api.call(201, "PUT /v1/items/a", "{'onHand':1}");
        api.call(200, "GET /health");
        assertThat(server.send("HEAD", "/health", null).statusCode()).isEqualTo(200);

        postgres.crash();
        api.call(503, "GET /health");
        Caller.Answer failed = api.call(503, "GET /v1/items/a");
        assertThat(failed.header("Retry-After")).isNotNull();
        DibsProcess.Exit second = DibsProcess.run("serve", "--port=0", "--store", url);
        assertFails(second, "cannot connect to PostgreSQL");

        postgres.restart();
        eventually(() -> server.send("GET", "/health", null).statusCode() == 200);
        api.call(200, "GET /v1/items/a");
        assertThat(server.log() + failed.response().body() + second.err())
            .doesNotContain("hunter2");
      }
    }
    assertFails(
        DibsProcess.run("serve", "--store", "jdbc:postgresql://me:hunter2@localhost:x/d"),
        "not a valid URL");
  }

  private static void assertFails(DibsProcess.Exit exit, String cause) {
    assertThat(exit.status()).isEqualTo(1);
    assertThat(exit.out()).isEmpty();
    assertThat(exit.err()).hasLineCount(1).contains(cause).doesNotContain("hunter2");
  }
}
