package dev.dibs.race;

import static dev.dibs.race.Report.count;

import dev.dibs.race.Report.Finish;
import dev.dibs.race.load.Cleanup;
import dev.dibs.race.load.Driver;
import dev.dibs.race.load.Entrant;
import dev.dibs.race.load.Load;
import dev.dibs.race.load.Result;
import dev.dibs.race.load.Sale;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Help.Ansi;

/** Gives each entrant in turn a warm-up and then the same sale, each on empty storage. */
final class Race {
  private final RaceOptions options;
  private final PrintWriter progress;
  private final boolean terminal = Ansi.AUTO.enabled();

  Race(RaceOptions options, PrintWriter progress) {
    this.options = options;
    this.progress = progress;
  }

  Report run(Track track) throws Exception {
    List<Finish> results = new ArrayList<>();
    for (Entrant entrant : track.entrants()) {
      String label =
          "[%d/%d] %s".formatted(results.size() + 1, track.entrants().size(), entrant.name());
      Finish finish = sell(entrant, warmUp(entrant, label), label);
      results.add(finish);
      showPassing("");
      progress.printf("%s: %s checkouts a second%n", label, count(finish.checkoutsPerSecond()));
      progress.flush();
    }
    return new Report(
        track.store(),
        options.items,
        options.stock,
        options.buyers,
        options.inFlight,
        options.quantity,
        options.delayMillis,
        options.lines,
        options.skewed,
        options.instances,
        options.callers(),
        results);
  }

  /** Returns how many buyers the entrant should serve at once. */
  private int warmUp(Entrant entrant, String label) throws Exception {
    showPassing(label + ": warming up");
    try (Cleanup cleanup = new Cleanup()) {
      Sale practice = options.sale().withStockOfEach(Sale.PLENTY);
      return new Driver(entrant, practice, cleanup)
          .warmUp(options.atOnceToTry(entrant.kind()), Long.MAX_VALUE, options.warmUp());
    }
  }

  private Finish sell(Entrant entrant, int atOnce, String label) throws Exception {
    try (Cleanup cleanup = new Cleanup()) {
      Driver driver = new Driver(entrant, options.sale(), cleanup);
      Result result =
          driver.run(
              Load.ofBuyers(atOnce, options.buyers).withCrowd(options.inFlight),
              answers ->
                  showPassing(
                      "%s: %s of %s buyers"
                          .formatted(label, count(answers), count(options.buyers))));
      Driver.Totals totals = driver.verify();
      return new Finish(
          entrant.name(),
          entrant.kind(),
          atOnce,
          totals.sold(),
          totals.oversold(),
          result.answers() - result.bought(),
          totals.retries(),
          Math.round(result.answersPerSecond()),
          result.p50Millis(),
          result.p99Millis());
    }
  }

  /** Overwrites the current line. A log file gets only the lasting lines. */
  private void showPassing(String text) {
    if (terminal) {
      progress.printf("\r%-79s\r", text).flush();
    }
  }
}
