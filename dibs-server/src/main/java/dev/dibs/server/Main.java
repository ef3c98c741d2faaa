package dev.dibs.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dibs.race.RaceCommand;
import dev.dibs.server.csv.ExportCommand;
import dev.dibs.server.csv.ImportCommand;
import dev.dibs.server.http.Secrets;
import dev.dibs.server.ops.AuditCommand;
import dev.dibs.server.ops.BackupCommand;
import dev.dibs.server.ops.RestoreCommand;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code dibs} command. */
@Command(
    name = "dibs",
    description = "Hands out scarce things to many callers at once, and never oversells.",
    versionProvider = Main.Version.class,
    footer = "%nEach option can also be an environment variable: --max-queued is DIBS_MAX_QUEUED.",
    subcommands = {
      ServeCommand.class,
      RaceCommand.class,
      ImportCommand.class,
      ExportCommand.class,
      AuditCommand.class,
      BackupCommand.class,
      RestoreCommand.class,
    })
public final class Main {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Shows this help.")
  boolean help;

  @Option(names = "--version", versionHelp = true, description = "Shows the version.")
  boolean version;

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"Dibs " + Main.class.getPackage().getImplementationVersion()};
    }
  }

  /** Made first, because SLF4J complains when two threads start it at once. */
  private static final Logger LOG = LoggerFactory.getLogger(Main.class);

  private Main() {}

  /** Runs a command. One that fails exits with 1, or 2 for bad usage, and one line on the cause. */
  public static void main(String[] args) {
    System.setErr(new PrintStream(Secrets.hiding(System.err), true, UTF_8));
    OutOfMemoryExit.arm();
    System.exit(commandLine().execute(args));
  }

  static CommandLine commandLine() {
    return new CommandLine(new Main())
        .setOut(new PrintWriter(System.out, true, UTF_8))
        .setErr(new PrintWriter(System.err, true, UTF_8))
        .setExpandAtFiles(false)
        .setDefaultValueProvider(Main::fromEnvironment)
        .setParameterExceptionHandler(Main::misused)
        .setExecutionExceptionHandler(Main::failed);
  }

  private static @Nullable String fromEnvironment(ArgSpec argument) {
    if (!(argument instanceof OptionSpec option) || option.usageHelp() || option.versionHelp()) {
      return null;
    }
    String name = option.longestName().substring(2).replace('-', '_').toUpperCase(Locale.ROOT);
    String value = System.getenv("DIBS_" + name);
    // picocli expands variables in a default, which would change a password that has a $.
    return value == null || value.isEmpty() ? null : value.replace("$", "$$");
  }

  private static int misused(ParameterException misuse, String[] args) {
    CommandLine command = misuse.getCommandLine();
    String help = " (see '" + command.getCommandSpec().qualifiedName() + " --help')";
    report(command, cause(misuse) + help);
    return ExitCode.USAGE;
  }

  /** picocli would quote all that it could not place, and a token may be among it. */
  private static String cause(ParameterException misuse) {
    if (!(misuse instanceof UnmatchedArgumentException stray) || stray.getUnmatched().isEmpty()) {
      return String.valueOf(misuse.getMessage());
    }
    String first = stray.getUnmatched().get(0).split("=", 2)[0];
    if (stray.isUnknownOption()) {
      return "unknown option " + first;
    }
    return misuse.getCommandLine().getParent() == null
        ? "unknown command " + first
        : "an argument belongs to no option: put a value with spaces in quotes";
  }

  private static int failed(Exception failure, CommandLine command, ParseResult parsed) {
    LOG.debug("The command failed", failure);
    report(command, Objects.requireNonNullElse(failure.getMessage(), failure.toString()));
    return ExitCode.SOFTWARE;
  }

  private static void report(CommandLine command, String cause) {
    command.getErr().println("dibs: " + Secrets.hide(cause).strip().replaceAll("\\s*\\R\\s*", " "));
  }
}
