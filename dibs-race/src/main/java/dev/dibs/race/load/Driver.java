package dev.dibs.race.load;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.List;
import java.util.function.LongConsumer;

/** Sets an entrant up, sends it buyers, and holds its answers against what it stored. */
public final class Driver {
  private final Entrant entrant;
  private final Sale sale;
  private final Carts carts;
  private final Contender contender;
  private long answered;
  private long bought;

  /** The store's own account of a sale, in units. */
  public record Totals(long sold, long oversold, long retries) {}

  /** Sets the entrant up on empty storage, which goes away when {@code cleanup} is closed. */
  public Driver(Entrant entrant, Sale sale, Cleanup cleanup) throws Exception {
    this.entrant = entrant;
    this.sale = sale;
    this.carts = new Carts(sale);
    this.contender = entrant.setup().open(sale, cleanup);
  }

  @CanIgnoreReturnValue
  public Result run(Load load) throws Exception {
    return run(load, answers -> {});
  }

  /** Runs the load, and tells {@code progress} the number of answers a few times a second. */
  public Result run(Load load, LongConsumer progress) throws Exception {
    long first = answered;
    Result result = new Run(buyer -> checkout(first + buyer), load).on(contender, progress);
    answered += result.answers();
    bought += result.bought();
    return result;
  }

  private Checkout checkout(long buyer) {
    return new Checkout(Checkout.freshId(), carts.of(buyer), sale.quantity());
  }

  /**
   * Warms the contender up for about {@code time}, and returns the number in flight that suits it
   * best among the candidates. At most {@code buyers} buyers are sent.
   */
  public int warmUp(List<Integer> candidates, long buyers, Duration time) throws Exception {
    int turns = candidates.size() + 1;
    Duration turn = time.dividedBy(turns);
    // The first turn is cold, so it does not count against any candidate.
    int best = candidates.get(candidates.size() / 2);
    run(new Load(best, buyers / turns, turn));
    double bestRate = 0;
    for (int inFlight : candidates) {
      double rate = run(new Load(inFlight, buyers / turns, turn)).answersPerSecond();
      if (rate > bestRate) {
        best = inFlight;
        bestRate = rate;
      }
    }
    return best;
  }

  /** Reads the totals back, and fails unless they are what the buyers of all runs were told. */
  @CanIgnoreReturnValue
  public Totals verify() throws Exception {
    long sold = 0;
    long oversold = 0;
    long[] stocks = sale.stocks();
    int item = 0;
    for (long units : contender.unitsSold()) {
      sold += units;
      oversold += Math.max(0, units - stocks[item++]);
    }
    long promised = bought * sale.unitsACart();
    if (sold != promised) {
      throw new IllegalStateException(
          "%s promised its buyers %d units but stored sales of %d"
              .formatted(entrant.name(), promised, sold));
    }
    return new Totals(sold, oversold, contender.effort().retries());
  }
}
