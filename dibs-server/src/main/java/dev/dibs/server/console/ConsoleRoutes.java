package dev.dibs.server.console;

import static io.vertx.core.http.HttpMethod.GET;

import dev.dibs.internal.input.Refusal;
import dev.dibs.server.http.Exchange;
import dev.dibs.server.http.Mounts;
import dev.dibs.server.http.Scope;
import dev.dibs.server.http.Text;
import io.micrometer.core.instrument.MeterRegistry;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.StaticHandler;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Timer;
import java.util.TimerTask;

/** The console's files, which hold no data and so need no token, and {@code GET /v1/activity}. */
public final class ConsoleRoutes {
  /** The build moves the chart library's files in here too. */
  private static final String FILES = "dev/dibs/server/console/web";

  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
          + " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
          + " require-trusted-types-for 'script'";
  private static final String LAST = "last";
  private static final long SAMPLE_MILLIS = 1_000;

  private final Sampler sampler;

  /** Starts to sample the meters, for as long as the process lives. */
  public ConsoleRoutes(MeterRegistry registry) {
    this.sampler = new Sampler(registry, Instant.now());
    TimerTask sample =
        new TimerTask() {
          @Override
          public void run() {
            sampler.sample(Instant.now());
          }
        };
    new Timer("dibs-activity", true).schedule(sample, SAMPLE_MILLIS, SAMPLE_MILLIS);
  }

  /** Adds the routes to one event loop's router. */
  public void mount(Mounts mounts) {
    mounts.add(GET, "/v1/activity", Scope.READ, this::activity);
    for (String path : List.of("/", "/console/*")) {
      mounts
          .route(GET, path, Scope.OPEN)
          .handler(ConsoleRoutes::putHeaders)
          .handler(StaticHandler.create(FILES).setCachingEnabled(false));
    }
  }

  private void activity(Exchange exchange) {
    Map<String, String> query = Text.query(exchange.request());
    for (String name : query.keySet()) {
      if (!name.equals(LAST)) {
        throw Refusal.invalid(name, "is not a known parameter; there is " + LAST);
      }
    }
    String last = query.getOrDefault(LAST, String.valueOf(Sampler.MOST_SAMPLES));
    if (!last.matches("[0-9]{1,9}")) {
      throw Refusal.invalid(LAST, "must be a number of samples");
    }
    exchange.send(200, sampler.latest(Integer.parseInt(last)));
  }

  private static void putHeaders(RoutingContext routing) {
    routing
        .response()
        .putHeader("Content-Security-Policy", POLICY)
        .putHeader(HttpHeaders.CACHE_CONTROL, "no-cache");
    routing.next();
  }
}
