package dev.dibs.race;

import dev.dibs.race.load.Callers;
import dev.dibs.race.load.Entrant;
import dev.dibs.race.load.Sale;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that shape the sale and its load. */
final class RaceOptions {
  private static final List<Integer> CONNECTIONS_TO_TRY = List.of(1, 2, 4, 8, 32);

  /** The broken recipes are there to show their fault, which takes rivals. */
  private static final int BROKEN_CONNECTIONS = 8;

  private static final int TRANSACTION_CONNECTIONS = 32;

  @Option(
      names = "--stock",
      paramLabel = "UNITS",
      defaultValue = "25000",
      description = "Units of each item (default: ${DEFAULT-VALUE}).")
  long stock;

  @Option(
      names = "--buyers",
      paramLabel = "N",
      defaultValue = "10000",
      description = "Buyers, each with one order (default: ${DEFAULT-VALUE}).")
  long buyers;

  @Option(
      names = "--quantity",
      paramLabel = "UNITS",
      defaultValue = "3",
      description = "Units that each line asks for (default: ${DEFAULT-VALUE}).")
  int quantity;

  @Option(
      names = "--items",
      paramLabel = "N",
      defaultValue = "1",
      description = "Items, from which buyers pick at random (default: ${DEFAULT-VALUE}).")
  int items;

  @Option(
      names = "--lines",
      paramLabel = "N",
      defaultValue = "1",
      description = "Different items in each buyer's cart (default: ${DEFAULT-VALUE}).")
  int lines;

  @Option(
      names = "--skewed",
      description = "Picks the nth most popular item in proportion to 1/n, instead of evenly.")
  boolean skewed;

  @Option(
      names = "--instances",
      paramLabel = "N",
      defaultValue = "1",
      description = "Instances of Dibs that share the buyers (default: ${DEFAULT-VALUE}).")
  int instances;

  @Option(
      names = "--blocking",
      description = "Calls Dibs from a thread for each buyer present, instead of asynchronously.")
  boolean blocking;

  @Option(
      names = "--transaction",
      description = "Sells inside the caller's transaction, which then adds a row of its own.")
  boolean transaction;

  @Option(
      names = "--delay",
      paramLabel = "MS",
      defaultValue = "0",
      description = "Milliseconds added to each PostgreSQL round trip (default: ${DEFAULT-VALUE}).")
  double delayMillis;

  @Option(
      names = "--in-flight",
      paramLabel = "N",
      defaultValue = "1024",
      description = "Buyers present at a time (default: ${DEFAULT-VALUE}).")
  int inFlight;

  @Option(
      names = "--connections",
      paramLabel = "N",
      description =
          "Connections or threads of each recipe (default: its best of up to 32), and"
              + " of Dibs's callers with --transaction (default: 32).")
  @Nullable Integer connections;

  @Option(
      names = "--warm-up",
      paramLabel = "SECONDS",
      defaultValue = "1",
      description = "Untimed practice before each contender's sale (default: ${DEFAULT-VALUE}).")
  double warmUpSeconds;

  /** Throws {@link IllegalArgumentException} naming the first option that is out of range. */
  void check() {
    checkRange("--stock", stock, 0, 1e12);
    checkRange("--buyers", buyers, 1, 1e9);
    checkRange("--quantity", quantity, 1, 1e4);
    checkRange("--items", items, 1, 1e6);
    checkRange("--delay", delayMillis, 0, 100);
    checkRange("--in-flight", inFlight, 1, 4096);
    checkRange("--warm-up", warmUpSeconds, 0, 600);
    if (connections != null) {
      checkRange("--connections", connections, 1, 1000);
    }
    checkRange("--lines", lines, 1, 100);
    checkRange("--instances", instances, 1, 100);
    if (lines > items) {
      throw new IllegalArgumentException(
          "--lines %d needs --items of %d or more: a cart's items all differ"
              .formatted(lines, lines));
    }
    if (skewed && items == 1) {
      throw new IllegalArgumentException("--skewed needs --items of 2 or more to choose from");
    }
    int callers = atOnceToTry(Entrant.Kind.DIBS).get(0);
    if (instances > callers) {
      throw new IllegalArgumentException(
          "--instances %d leaves some with no caller: raise %s from %d"
              .formatted(
                  instances, callers == inFlight ? "--in-flight" : "--connections", callers));
    }
  }

  private static void checkRange(String option, Number value, double min, double max) {
    if (!(value.doubleValue() >= min && value.doubleValue() <= max)) {
      throw new IllegalArgumentException(
          "%s must be from %.0f to %.0f".formatted(option, min, max));
    }
  }

  Sale sale() {
    return new Sale(items, stock, quantity).withCarts(lines, skewed);
  }

  Callers callers() {
    if (transaction) {
      return Callers.IN_TRANSACTION;
    }
    return blocking ? Callers.BLOCKING : Callers.ASYNCHRONOUS;
  }

  Duration delay() {
    return Duration.ofNanos(Math.round(delayMillis * 1e6));
  }

  Duration warmUp() {
    return Duration.ofNanos(Math.round(warmUpSeconds * 1e9));
  }

  /** How many buyers an entrant might serve at once. The warm-up chooses. */
  List<Integer> atOnceToTry(Entrant.Kind kind) {
    List<Integer> candidates =
        switch (kind) {
          case DIBS ->
              List.of(
                  transaction
                      ? Objects.requireNonNullElse(connections, TRANSACTION_CONNECTIONS)
                      : inFlight);
          case SOUND -> connections == null ? CONNECTIONS_TO_TRY : List.of(connections);
          case BROKEN -> List.of(connections == null ? BROKEN_CONNECTIONS : connections);
        };
    return candidates.stream().map(count -> Math.min(count, inFlight)).distinct().toList();
  }
}
