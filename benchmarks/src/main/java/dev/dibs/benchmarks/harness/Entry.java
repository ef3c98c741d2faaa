package dev.dibs.benchmarks.harness;

import dev.dibs.race.load.Entrant;
import dev.dibs.race.load.Sale;
import java.util.List;

/**
 * One line of a row's table: who sells what, under which load.
 *
 * @param inFlight the numbers in flight that the warm-up chooses from
 * @param buyers the most buyers that one set-up can serve
 * @param warmUps how many times the usual warm-up it needs
 * @param aside whether no target rests on it, so that half the time will do
 */
public record Entry(
    Entrant entrant, Sale sale, List<Integer> inFlight, long buyers, int warmUps, boolean aside) {

  public static Entry of(Entrant entrant, Sale sale, List<Integer> inFlight) {
    return new Entry(entrant, sale, inFlight, Long.MAX_VALUE, 1, false);
  }

  public Entry withBuyers(long most) {
    return new Entry(entrant, sale, inFlight, most, warmUps, aside);
  }

  public Entry withWarmUps(int times) {
    return new Entry(entrant, sale, inFlight, buyers, times, aside);
  }

  Entry setAside() {
    return new Entry(entrant, sale, inFlight, buyers, 1, true);
  }
}
