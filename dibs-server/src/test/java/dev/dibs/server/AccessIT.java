package dev.dibs.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.servers.DibsProcess;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AccessIT {
  private static final String READ = "read-$$-${HOME}-0123456789";
  private static final String WRITE = "write-0123456789";
  private static final String ADMIN = "admin-$$-0123456789";

  @Test
  void withoutTokensOnlyLocalProgramsAndItsOwnPagesMayCall() throws IOException {
    try (DibsProcess server = DibsProcess.serve()) {
      for (String headers :
          List.of(
              "Host: localhost:1\r\n",
              "Host: [::1]:80\r\n",
              "Host: 127.0.0.1\r\n",
              "Origin: http://localhost\r\n")) {
        assertThat(Wire.exchange(server, "GET /v1/items", headers, ""))
            .as(headers)
            .startsWith("HTTP/1.1 200");
      }
      for (String headers :
          List.of(
              "Host: shop.example\r\n",
              "Host: 127.0.0.1.shop.example\r\n",
              "Origin: http://shop.example\r\n",
              "Origin: http://localhost:3000\r\n",
              "Origin: null\r\n")) {
        assertThat(Wire.exchange(server, "POST /v1/counters/c/add", headers, "{\"delta\":1}"))
            .as(headers)
            .contains("\"code\":\"forbidden\"");
      }
      new Caller(server).call(200, "GET /v1/counters/c").has("/value", 0);
    }
  }

  @Test
  void eachTokenHasItsScope() throws IOException {
    Map<String, String> tokens =
        Map.of("DIBS_READ_TOKEN", READ, "DIBS_WRITE_TOKEN", "another-0123456789, " + WRITE);
    try (DibsProcess server = DibsProcess.serve(tokens, "--admin-token", ADMIN)) {
      Caller api = new Caller(server);
      api.call(200, "GET /health");
      assertThat(api.call(401, "GET /v1/items").header("WWW-Authenticate")).isEqualTo("Bearer");
      api.call(401, "GET /metrics");
      api.call(401, "GET /v1/items", "", bearer(WRITE + "x"));
      api.call(200, "GET /v1/items", "", bearer(READ));
      api.call(403, "PUT /v1/items/a", "{'onHand':1}", bearer(READ));
      api.call(201, "PUT /v1/items/a", "{'onHand':1}", bearer(WRITE));
      for (String group : List.of("POST /v1/batch", "POST /v1/transactions")) {
        api.call(200, group, "{'actions':[{'op':'getItem','sku':'a'}]}", bearer(READ));
        api.call(403, group, "{'actions':[{'op':'deleteItem','sku':'a'}]}", bearer(READ));
        api.call(403, group, "{'actions':[{'op':'forceReleaseLease','name':'a'}]}", bearer(WRITE));
      }
      api.call(403, "DELETE /v1/leases/a", "", bearer(WRITE));
      api.call(404, "DELETE /v1/leases/a", "", bearer(ADMIN));
      api.call(403, "DELETE /v1/buyers/a", "", bearer(WRITE));
      api.call(200, "DELETE /v1/buyers/a", "", bearer(ADMIN));
      String proxied = "Host: shop.example\r\nAuthorization: bearer " + READ + "\r\n";
      assertThat(Wire.exchange(server, "GET /metrics", proxied, ""))
          .startsWith("HTTP/1.1 200")
          .doesNotContain(READ, WRITE, ADMIN);
      assertThat(server.log()).isEmpty();
    }
  }

  @Test
  void servesTlsFromPemFiles(@TempDir Path folder) throws Exception {
    Certificate certificate = Certificate.in(folder);
    String cert = certificate.file();
    String key = certificate.keyFile();

    try (DibsProcess server = DibsProcess.serve("--tls-cert", cert, "--tls-key", key)) {
      assertThat(server.url()).startsWith("https://");
      HttpRequest health = HttpRequest.newBuilder(URI.create(server.url() + "/health")).build();
      HttpClient client = HttpClient.newBuilder().sslContext(certificate.trusted()).build();
      assertThat(client.send(health, HttpResponse.BodyHandlers.ofString()).body()).contains("ok");
    }
    DibsProcess.Exit swapped =
        DibsProcess.run("serve", "--port=0", "--tls-cert", key, "--tls-key", cert);
    assertThat(swapped.status()).isEqualTo(1);
    assertThat(swapped.err()).hasLineCount(1).contains("cannot serve https://");
  }

  private static String[] bearer(String token) {
    return new String[] {"Authorization", "Bearer " + token};
  }
}
