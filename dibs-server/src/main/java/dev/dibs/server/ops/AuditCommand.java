package dev.dibs.server.ops;

import dev.dibs.Audit;
import dev.dibs.internal.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code dibs audit}. */
@Command(
    name = "audit",
    sortOptions = false,
    description = "Recomputes every total from orders and history. Fails if one is wrong.")
@SuppressWarnings("NullAway.Init") // Picocli sets the spec.
public final class AuditCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private final Target target = new Target();

  @Override
  public Integer call() throws IOException, InterruptedException {
    Audit audit =
        target.read(
            OpsRoutes.AUDIT,
            json -> Json.MAPPER.readValue(json, Audit.class),
            dibs -> dibs.audit().orThrow());
    PrintWriter out = spec.commandLine().getOut();
    audit.problems().forEach(problem -> out.println(problem.message()));
    for (Audit.Unchecked moved : audit.unchecked()) {
      out.printf(
          "%s '%s' kept changing, so it was not cross-checked%n", moved.kind(), moved.subject());
    }
    if (audit.truncated()) {
      out.println("There is more than this list holds.");
    }
    String read =
        "%s, %s and %s"
            .formatted(
                Words.count(audit.items(), "item"),
                Words.count(audit.pools(), "pool"),
                Words.count(audit.orders(), "order"));
    if (!audit.consistent()) {
      throw new IllegalStateException("wrong totals were found in " + read);
    }
    out.println("The totals are consistent: " + read + ".");
    return 0;
  }
}
