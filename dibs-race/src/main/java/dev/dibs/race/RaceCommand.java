package dev.dibs.race;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.EnumFeature;
import dev.dibs.race.load.Entrant;
import dev.dibs.race.load.ExitGuard;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code dibs race}. Results go to standard output and progress to standard error. */
@Command(
    name = "race",
    sortOptions = false,
    description = {
      "Runs one flash sale with each of the usual recipes and with Dibs.",
      "It works in scratch schemas or folders, which it removes."
    })
public final class RaceCommand implements Callable<Integer> {
  private static final Path STANDARD_OUTPUT = Path.of("-");
  private static final int INTERRUPTED = 130;

  @Option(
      names = "--store",
      paramLabel = "STORE",
      description = "A jdbc:postgresql:// URL, or a folder (default: the temporary folder).")
  private @Nullable String store;

  @Mixin private final RaceOptions options = new RaceOptions();

  @Option(
      names = "--json",
      paramLabel = "FILE",
      arity = "0..1",
      fallbackValue = "-",
      description = "Writes the results as JSON, to FILE or in place of the table.")
  private @Nullable Path json;

  @Option(
      names = "--html",
      paramLabel = "FILE",
      arity = "0..1",
      fallbackValue = "-",
      description = "Writes a page with charts, to FILE or in place of the table.")
  private @Nullable Path html;

  @SuppressWarnings("NullAway.Init") // picocli sets it.
  @Spec
  private CommandSpec spec;

  @Override
  public Integer call() throws Exception {
    Track track = checkedTrack();
    PrintWriter err = spec.commandLine().getErr();
    Report report;
    try {
      report = ExitGuard.call(() -> new Race(options, err).run(track));
    } catch (InterruptedException e) {
      return INTERRUPTED;
    }
    err.println();
    err.flush();
    publish(report);
    if (store == null) {
      err.println();
      err.println("To race on PostgreSQL, against the usual SQL recipes:");
      err.println("  dibs race --store 'jdbc:postgresql://localhost/shop?user=me'");
      err.flush();
    }
    for (Report.Finish finish : report.results()) {
      if (finish.oversold() > 0 && finish.kind() != Entrant.Kind.BROKEN) {
        throw new IllegalStateException(finish.name() + " oversold, which it never should");
      }
    }
    return 0;
  }

  /** Refuses bad options before the race, so that no result is lost to a typing mistake. */
  private Track checkedTrack() {
    try {
      options.check();
      checkWritable("--json", json);
      checkWritable("--html", html);
      if (json != null && json.equals(html)) {
        throw new IllegalArgumentException("--json and --html need different files");
      }
      return Track.of(store, options);
    } catch (IllegalArgumentException e) {
      throw new ParameterException(spec.commandLine(), e.getMessage(), e);
    }
  }

  private static void checkWritable(String option, @Nullable Path file) {
    if (file == null || file.equals(STANDARD_OUTPUT)) {
      return;
    }
    // The "." is writable only if the parent is a folder.
    Path target = Files.exists(file) ? file : file.toAbsolutePath().resolveSibling(".");
    if (Files.isDirectory(file) || !Files.isWritable(target)) {
      throw new IllegalArgumentException(option + " cannot write the file " + file);
    }
  }

  private void publish(Report report) throws IOException {
    if (!STANDARD_OUTPUT.equals(json) && !STANDARD_OUTPUT.equals(html)) {
      write(STANDARD_OUTPUT, TextReport.render(report));
    }
    if (json != null) {
      String text =
          new ObjectMapper()
              .configure(EnumFeature.WRITE_ENUMS_TO_LOWERCASE, true)
              .writerWithDefaultPrettyPrinter()
              .writeValueAsString(report);
      write(json, text + "\n");
    }
    if (html != null) {
      write(html, HtmlReport.render(report));
    }
  }

  private void write(Path file, String text) throws IOException {
    if (file.equals(STANDARD_OUTPUT)) {
      spec.commandLine().getOut().append(text).flush();
    } else {
      Files.writeString(file, text);
    }
  }
}
