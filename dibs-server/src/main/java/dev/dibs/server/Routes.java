package dev.dibs.server;

import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.HEAD;

import dev.dibs.Audit;
import dev.dibs.Dibs;
import dev.dibs.server.api.ApiDocs;
import dev.dibs.server.console.Activity;
import dev.dibs.server.console.ConsoleRoutes;
import dev.dibs.server.csv.CsvRoutes;
import dev.dibs.server.csv.ImportReport;
import dev.dibs.server.http.Mounts;
import dev.dibs.server.http.Scope;
import dev.dibs.server.ops.OpsRoutes;
import java.util.List;

/** Every route beside the table of operations, with the scope that it needs. */
final class Routes {
  private final OpsRoutes ops;
  private final CsvRoutes csv;
  private final ConsoleRoutes console;
  private final Metrics metrics;
  private final Health health;
  private final ApiDocs docs =
      new ApiDocs(List.of(Activity.class, Audit.class, ImportReport.class));

  Routes(Dibs dibs, Metrics metrics) {
    this.ops = new OpsRoutes(dibs);
    this.csv = new CsvRoutes(dibs);
    this.console = new ConsoleRoutes(metrics.registry);
    this.metrics = metrics;
    this.health = new Health(dibs);
  }

  /** Adds the routes to the router of one event loop. */
  void mount(Mounts mounts) {
    mounts.add(GET, "/health", Scope.OPEN, health::answer);
    mounts.add(HEAD, "/health", Scope.OPEN, health::answer);
    mounts.add(GET, "/metrics", Scope.READ, metrics::answer);
    ops.mount(mounts);
    csv.mount(mounts);
    docs.mount(mounts);
    console.mount(mounts);
  }
}
