package dev.dibs.race.load;

import java.time.Duration;
import java.util.List;

/**
 * What the buyers of one run saw.
 *
 * @param bought how many buyers were told that they got their units
 * @param answersByLane how many buyers each lane answered, refusals included
 * @param elapsed from the first request to the last answer
 */
public record Result(
    long bought,
    List<Long> answersByLane,
    Duration elapsed,
    double p50Millis,
    double p99Millis,
    Effort effort) {

  public int inFlight() {
    return answersByLane.size();
  }

  public long answers() {
    return answersByLane.stream().mapToLong(Long::longValue).sum();
  }

  public double answersPerSecond() {
    return answers() * 1e9 / elapsed.toNanos();
  }
}
