package dev.dibs.race.load;

import java.time.Duration;

/**
 * A closed loop of {@code inFlight} checkouts, until the buyers or the time run out.
 *
 * @param crowd how many buyers are present at a time. Those beyond {@code inFlight} wait their turn
 *     as at a connection pool, and their wait counts as latency.
 */
public record Load(int inFlight, int crowd, long buyers, Duration time) {
  private static final Duration NO_LIMIT = Duration.ofDays(365);

  public Load(int inFlight, long buyers, Duration time) {
    this(inFlight, inFlight, buyers, time);
  }

  public static Load ofBuyers(int inFlight, long buyers) {
    return new Load(inFlight, buyers, NO_LIMIT);
  }

  public static Load ofTime(int inFlight, Duration time) {
    return new Load(inFlight, Long.MAX_VALUE, time);
  }

  public Load withCrowd(int present) {
    return new Load(inFlight, present, buyers, time);
  }
}
