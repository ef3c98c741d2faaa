package dev.dibs.benchmarks;

import dev.dibs.benchmarks.contenders.LocalRedis;
import dev.dibs.benchmarks.harness.Bench;
import dev.dibs.benchmarks.harness.Settings;
import dev.dibs.benchmarks.rows.Rows;
import dev.dibs.race.load.ExitGuard;
import dev.dibs.server.Main;
import dev.dibs.servers.LocalPostgres;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** What {@code benchmarks/run} starts. */
@Command(
    name = "benchmarks/run",
    sortOptions = false,
    description = "Measures Dibs beside its peers, and holds each ratio against its target.",
    footer = {
      "",
      "benchmarks/run quick [OPTIONS] runs 'dibs race' on a throwaway PostgreSQL.",
      "JVM options: BENCH_OPTS for this process, BENCH_SERVER_OPTS for HTTP servers."
    })
public final class Benchmarks implements Callable<Integer> {
  @Parameters(
      paramLabel = "ROW",
      description = "Any of ${COMPLETION-CANDIDATES} (default: those before growth).")
  private List<Rows> rows = Arrays.stream(Rows.values()).filter(Rows::runsByDefault).toList();

  @Mixin private final Settings settings = new Settings();

  @SuppressWarnings("UnusedVariable") // picocli acts on it.
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  private boolean help;

  @SuppressWarnings("NullAway.Init") // picocli sets it.
  @Spec
  private CommandSpec spec;

  public static void main(String[] args) {
    if (args.length > 0 && args[0].equals("quick")) {
      quick(Arrays.asList(args).subList(1, args.length));
    } else {
      System.exit(command().execute(args));
    }
  }

  static CommandLine command() {
    return new CommandLine(new Benchmarks());
  }

  private static void quick(List<String> raceOptions) {
    try (LocalPostgres postgres = LocalPostgres.start()) {
      List<String> args = new ArrayList<>(List.of("race", "--store=" + postgres.jdbcUrl()));
      args.addAll(raceOptions);
      Main.main(args.toArray(String[]::new));
    }
  }

  @Override
  public Integer call() throws Exception {
    try {
      settings.check();
      if (settings.withPeers() && rows.stream().anyMatch(row -> row.row().needsRedis())) {
        LocalRedis.requireInstalled();
      }
    } catch (IllegalArgumentException | IllegalStateException e) {
      throw new ParameterException(spec.commandLine(), e.getMessage(), e);
    }
    return ExitGuard.call(this::runRows);
  }

  private int runRows() throws Exception {
    PrintWriter out = spec.commandLine().getOut();
    out.printf(
        "%d processors, %s %s, Java %s; %s%n",
        Runtime.getRuntime().availableProcessors(),
        System.getProperty("os.name"),
        System.getProperty("os.arch"),
        System.getProperty("java.version"),
        settings.describeRounds());
    try (Bench bench = new Bench(settings, out)) {
      for (Rows row : rows) {
        bench.run(row.toString(), row.row());
      }
      bench.score().printSummary();
    }
    return 0;
  }
}
