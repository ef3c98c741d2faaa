package dev.dibs.race;

import dev.dibs.race.load.Callers;
import dev.dibs.race.load.Entrant;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** The sale and how each contender did. This is also the shape of the JSON. */
record Report(
    String store,
    int items,
    long stock,
    long buyers,
    int inFlight,
    int quantity,
    double delayMillis,
    int lines,
    boolean skewed,
    int instances,
    Callers callers,
    List<Finish> results) {

  /** One contender's sale. {@code sold} and {@code oversold} are units, read from its store. */
  record Finish(
      String name,
      Entrant.Kind kind,
      int atOnce,
      long sold,
      long oversold,
      long refused,
      long retries,
      long checkoutsPerSecond,
      double p50Millis,
      double p99Millis) {}

  static String count(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }

  static String millis(double value) {
    return String.format(Locale.ROOT, "%,.2f", value);
  }

  String describeSale() {
    String sale =
        "%s buyers, %s at a time, want %s each%s; %s in stock%s%s; %s"
            .formatted(
                count(buyers),
                count(inFlight),
                count(quantity),
                lines == 1 ? "" : " of " + lines + " different items",
                count(stock),
                items == 1 ? "" : " of each of " + count(items) + " items",
                skewed ? ", a few of them popular" : "",
                store);
    String delay = BigDecimal.valueOf(delayMillis).stripTrailingZeros().toPlainString();
    return sale
        + (delayMillis == 0 ? "" : " with " + delay + " ms added to each round trip")
        + (instances == 1 ? "" : "; " + instances + " instances of Dibs")
        + switch (callers) {
          case ASYNCHRONOUS -> "";
          case BLOCKING -> "; blocking callers";
          case IN_TRANSACTION -> "; in the caller's transaction";
        };
  }

  /** Compares Dibs on its default settings, which races last, with its fastest sound rival. */
  String verdict() {
    Finish dibs = results.get(results.size() - 1);
    Finish rival =
        results.stream()
            .filter(finish -> finish.kind() == Entrant.Kind.SOUND)
            .max(Comparator.comparingLong(Finish::checkoutsPerSecond))
            .orElseThrow();
    return String.format(
        Locale.ROOT,
        "Dibs ran at %.1f times the rate of the fastest sound recipe (%s) and oversold %s.",
        (double) dibs.checkoutsPerSecond() / rival.checkoutsPerSecond(),
        rival.name(),
        dibs.oversold() == 0 ? "nothing" : count(dibs.oversold()));
  }
}
