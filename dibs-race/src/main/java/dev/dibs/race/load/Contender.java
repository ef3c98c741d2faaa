package dev.dibs.race.load;

import java.util.List;

/** One way of selling, stocked and ready for buyers. */
public interface Contender {
  /** A lane for each checkout in flight. Lanes from an earlier call are no longer in use. */
  List<? extends Lane> lanes(int inFlight) throws Exception;

  /** The units sold of each item, by its number, read back from the store. */
  List<Long> unitsSold() throws Exception;

  /** What it has done since it was set up. */
  default Effort effort() {
    return Effort.NONE;
  }
}
