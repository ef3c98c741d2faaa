package dev.dibs.client;

import dev.dibs.Code;
import dev.dibs.Done;
import dev.dibs.Failed;
import dev.dibs.Outcome;
import dev.dibs.Reason;
import dev.dibs.Refused;
import dev.dibs.Unknown;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.client5.http.ssl.DefaultHostnameVerifier;
import org.apache.hc.client5.http.ssl.HostnameVerificationPolicy;
import org.apache.hc.client5.http.utils.DateUtils;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpHeaders;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.io.entity.HttpEntityWrapper;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.ssl.SSLContexts;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/** Sends one request to one server, and says what is known afterwards. */
final class Transport {
  /**
   * How an attempt ended.
   *
   * @param outcome {@link Failed} only if the server cannot have acted, else {@link Unknown}
   * @param retryAfter how long the server has asked to be left alone
   */
  record Attempt<T>(Outcome<T> outcome, Duration retryAfter) {}

  private static final int MOST_CONNECTIONS = 64;
  private static final int MOST_PROBLEM_BYTES = 1 << 20;
  private static final Duration LONGEST_CONNECT = Duration.ofSeconds(2);
  private static final Duration LONGEST_RETRY_AFTER = Duration.ofDays(1);

  private final CloseableHttpClient http;
  private final @Nullable String authorization;
  private final Threads threads;

  Transport(Config config, Threads threads) {
    this.threads = threads;
    this.authorization = config.token() == null ? null : "Bearer " + config.token();
    this.http =
        HttpClients.createMinimal(
            PoolingHttpClientConnectionManagerBuilder.create()
                .setConnectionFactory(noSocketYet -> new QuietConnection())
                .setMaxConnPerRoute(MOST_CONNECTIONS)
                .setMaxConnTotal(MOST_CONNECTIONS * config.urls().size())
                .setTlsSocketStrategy(
                    new DefaultClientTlsStrategy(
                        Objects.requireNonNullElseGet(
                            config.sslContext(), SSLContexts::createSystemDefault),
                        HostnameVerificationPolicy.BOTH,
                        new DefaultHostnameVerifier()))
                .setDefaultConnectionConfig(
                    ConnectionConfig.custom()
                        .setConnectTimeout(Timeout.of(LONGEST_CONNECT))
                        // A timer cancels each request instead, which ends a blocked write too.
                        .setSocketTimeout(Timeout.DISABLED)
                        .setValidateAfterInactivity(TimeValue.ofSeconds(1))
                        .build())
                .build());
  }

  <T> Attempt<T> send(String server, Message<T> message, long patienceNanos) {
    HttpUriRequestBase request =
        new HttpUriRequestBase(message.method(), URI.create(server + message.target()));
    if (authorization != null) {
      request.setHeader(HttpHeaders.AUTHORIZATION, authorization);
    }
    Body body = message.body() == null ? null : new Body(message.body(), message.mayLeave());
    request.setEntity(body);
    Future<?> cutOff = threads.after(patienceNanos, request::cancel);
    try {
      return http.execute(request, response -> read(server, response, message.reader()));
    } catch (IOException | RuntimeException e) {
      String why =
          request.isCancelled()
              ? server
                  + " did not answer within "
                  + TimeUnit.NANOSECONDS.toMillis(patienceNanos)
                  + " ms"
              : "the call to " + server + " failed: " + e;
      return new Attempt<>(missed(body != null && body.left, why), Duration.ZERO);
    } finally {
      cutOff.cancel(false);
    }
  }

  private static <T> Attempt<T> read(
      String server, ClassicHttpResponse response, Message.Reader<T> reader) throws IOException {
    int status = response.getCode();
    InputStream body =
        response.getEntity() == null
            ? InputStream.nullInputStream()
            : response.getEntity().getContent();
    if (status == 200) {
      return new Attempt<>(Done.unchanged(reader.read(body)), Duration.ZERO);
    }
    Outcome<T> problem = Problems.parse(body.readNBytes(MOST_PROBLEM_BYTES));
    if (problem == null && status == 413) {
      // A proxy's limit, which a smaller batch may meet.
      problem =
          new Refused<>(new Reason.Plain(Code.TOO_LARGE, server + " takes no request so large"));
    } else if (problem == null) {
      // A proxy gives a 5xx also when it has passed the request on.
      problem = missed(status >= 500, server + " answered with status " + status);
    } else if (problem.code() == Code.INTERNAL_ERROR) {
      // The fault may have come while the answer was written.
      problem = new Unknown<>(problem.message());
    }
    return new Attempt<>(problem, retryAfter(response.getFirstHeader(HttpHeaders.RETRY_AFTER)));
  }

  private static <T> Outcome<T> missed(boolean mayHaveActed, String why) {
    return mayHaveActed ? new Unknown<>(why) : new Failed<>(Code.UNAVAILABLE, why);
  }

  private static Duration retryAfter(@Nullable Header header) {
    String text = header == null ? "" : header.getValue().strip();
    Duration asked;
    if (text.matches("[0-9]{1,18}")) {
      asked = Duration.ofSeconds(Long.parseLong(text));
    } else {
      Instant date = DateUtils.parseStandardDate(text);
      asked = date == null ? Duration.ZERO : Duration.between(Instant.now(), date);
    }
    return asked.isNegative()
        ? Duration.ZERO
        : Collections.min(List.of(asked, LONGEST_RETRY_AFTER));
  }

  void close() {
    http.close(CloseMode.IMMEDIATE);
  }

  /** Knows whether any of it can have reached the server. */
  private static final class Body extends HttpEntityWrapper {
    private final BooleanSupplier mayLeave;
    private boolean left;

    Body(byte[] json, BooleanSupplier mayLeave) {
      super(new ByteArrayEntity(json, ContentType.APPLICATION_JSON));
      this.mayLeave = mayLeave;
    }

    @Override
    public void writeTo(OutputStream out) throws IOException {
      if (!mayLeave.getAsBoolean()) {
        throw new IOException("it took a call's whole time to connect");
      }
      left = true;
      super.writeTo(out);
    }
  }
}
