package dev.dibs.benchmarks.harness;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dibs.race.load.Cleanup;
import dev.dibs.race.load.Driver;
import dev.dibs.race.load.Entrant;
import dev.dibs.race.load.Load;
import dev.dibs.race.load.Result;
import dev.dibs.race.load.Sale;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Measures entries whose set-up is slow to reach its pace, as a fleet with dozens of connections
 * is. An entry's rounds follow each other on one set-up, and its figure serves every row that asks.
 */
public final class SteadyRounds {
  /** A sale this long has evened out its own noise, so it is not repeated. */
  private static final Duration LONG_SALE = Duration.ofSeconds(10);

  private record Key(String work, String entrant, Sale sale) {}

  private final Bench bench;
  private final Map<Key, Figure> figures = new HashMap<>();
  private final Set<String> warmed = new HashSet<>();

  SteadyRounds(Bench bench) {
    this.bench = bench;
  }

  public void printHeading() {
    bench.out().println(Figure.HEADING_WITH_EFFORT);
  }

  public void print(Figure figure) {
    bench.out().println(figure.lineWithEffort());
    bench.out().flush();
  }

  /** Lets the JVM compile some work, unless it has. The first work of a run takes longest. */
  public void warmUpOnce(String work, Entry dibs) throws Exception {
    if (warmed.add(work)) {
      bench.warmUp(dibs.withWarmUps(warmed.size() == 1 ? 3 : 1));
    }
  }

  /** Measures an entry, unless one of the same name has done the same work in the same sale. */
  public Figure measure(String work, Entry entry) throws Exception {
    Key key = new Key(work, entry.entrant().name(), entry.sale());
    Figure figure = figures.get(key);
    if (figure == null) {
      figure = entry.sale().divided() ? sellOuts(entry) : timedRounds(entry);
      figures.put(key, figure);
    }
    return figure;
  }

  private Figure timedRounds(Entry entry) throws Exception {
    int inFlight = entry.inFlight().size() > 1 ? bench.warmUp(entry) : entry.inFlight().get(0);
    // A round ends early rather than run out of stock and count refusals.
    long buyers = entry.buyers() / (bench.rounds() + 1);
    Figure figure = new Figure(entry);
    try (Cleanup cleanup = new Cleanup()) {
      Driver driver = new Driver(entry.entrant(), entry.sale(), cleanup);
      bench.checkpoint();
      driver.run(new Load(inFlight, buyers, bench.warmUp().dividedBy(2)));
      for (int round = 0; round < bench.rounds(); round++) {
        figure.add(driver.run(new Load(inFlight, buyers, bench.round())));
      }
      Bench.verify(driver, entry);
    }
    return figure;
  }

  private Figure sellOuts(Entry entry) throws Exception {
    long served = entry.sale().stock() / entry.sale().unitsACart();
    if (entry.entrant().kind() == Entrant.Kind.DIBS) {
      // The last units and the refusals run code that no other warm-up reaches.
      sellOut(entry, served / 10);
    }
    Figure figure = new Figure(entry);
    for (int round = 0; round < bench.rounds(); round++) {
      Result result = sellOut(entry, served);
      figure.add(result);
      if (result.elapsed().compareTo(LONG_SALE) > 0) {
        break;
      }
    }
    return figure;
  }

  /** After a lead-in on units of its own, sends a tenth more buyers than can be served. */
  @CanIgnoreReturnValue
  private Result sellOut(Entry entry, long served) throws Exception {
    int inFlight = entry.inFlight().get(0);
    long leadIn = served / 4;
    Sale sale = entry.sale().withStockInAll((leadIn + served) * entry.sale().unitsACart());
    try (Cleanup cleanup = new Cleanup()) {
      Driver driver = new Driver(entry.entrant(), sale, cleanup);
      bench.checkpoint();
      driver.run(Load.ofBuyers(inFlight, leadIn));
      Result result = driver.run(Load.ofBuyers(inFlight, served + served / 10));
      long unsold = sale.stock() - Bench.verify(driver, entry);
      // A late cart can overtake one in flight and take a line of it, which strands the others.
      if (unsold > (sale.lines() == 1 ? 0 : inFlight * sale.unitsACart())) {
        throw new IllegalStateException(
            "%s refused buyers with %d units left".formatted(entry.entrant().name(), unsold));
      }
      return result;
    }
  }
}
