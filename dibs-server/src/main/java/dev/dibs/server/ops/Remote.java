package dev.dibs.server.ops;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.dibs.internal.Json;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Objects;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that name a running server, and the calls that a command makes to it. */
public final class Remote {
  private static final URI LOCAL = URI.create("http://127.0.0.1:8080");
  private static final int MOST_PROBLEM_BYTES = 1 << 20;

  /** Reads the body of a successful answer. */
  public interface Reader<T> {
    T read(InputStream body) throws IOException;
  }

  @Option(
      names = "--server",
      paramLabel = "URL",
      description = "The running server. Default: http://127.0.0.1:8080.")
  private @Nullable URI server;

  @Option(
      names = "--token",
      paramLabel = "TOKEN",
      description = "A bearer token. DIBS_TOKEN keeps it out of the process list.")
  private @Nullable String token;

  boolean isNamed() {
    return server != null;
  }

  /** Starts a request for a path, which may have a query. */
  public HttpRequest.Builder request(String path) throws IOException {
    URI base = Objects.requireNonNullElse(server, LOCAL);
    if (base.getHost() == null || base.getScheme() == null || !base.getScheme().matches("https?")) {
      throw new IOException("--server must be a URL such as " + LOCAL);
    }
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(base.toString().replaceFirst("/+$", "") + path));
    if (token != null && !token.strip().matches("[!-~]+")) {
      // The HTTP client's own complaint would quote it.
      throw new IOException("--token must be printable ASCII without spaces");
    }
    return token == null ? request : request.header("Authorization", "Bearer " + token.strip());
  }

  /** Sends a request and reads its answer, or throws with the server's own words. */
  public <T> T call(HttpRequest.Builder builder, Reader<T> reader)
      throws IOException, InterruptedException {
    HttpRequest request = builder.build();
    URI uri = request.uri();
    String place = uri.getHost() + (uri.getPort() < 0 ? "" : ":" + uri.getPort());
    HttpClient client =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(10))
            .build();
    HttpResponse<InputStream> response;
    try {
      response = client.send(request, HttpResponse.BodyHandlers.ofInputStream());
    } catch (ConnectException e) {
      throw new IOException("no server answers at " + place + ": start one, or give --server");
    } catch (IOException e) {
      throw new IOException("the call to " + place + " failed: " + e.getMessage());
    }
    try (InputStream body = new Answer(response.body(), place)) {
      if (response.statusCode() != 200) {
        throw new IOException(detail(response.statusCode(), body, place));
      }
      return reader.read(body);
    } finally {
      endClientThreads();
    }
  }

  /**
   * Java 17's client has no close, and the JVM would wait 300 ms for its selector before exiting.
   */
  private static void endClientThreads() {
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (thread.getName().startsWith("HttpClient-")) {
        thread.interrupt();
      }
    }
  }

  private static String detail(int status, InputStream body, String place) throws IOException {
    String plain = place + " answered with status " + status;
    try {
      JsonNode problem = Json.MAPPER.readTree(body.readNBytes(MOST_PROBLEM_BYTES));
      return status == 401
          ? "the server needs a valid --token"
          : problem.path("detail").asText(plain);
    } catch (JacksonException e) {
      return plain;
    }
  }

  /** Says what a failed read means, where the HTTP client only says "closed". */
  private static final class Answer extends ProxyInputStream {
    private final String place;

    Answer(InputStream body, String place) {
      super(body);
      this.place = place;
    }

    @Override
    protected void handleIOException(IOException cause) throws IOException {
      throw new IOException("the answer from " + place + " broke off: run the command again");
    }
  }
}
