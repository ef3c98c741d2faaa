package dev.dibs.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LongSummaryStatistics;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BackoffTest {

  @ParameterizedTest
  @CsvSource({"0, 8", "1, 16", "3, 64", "4, 100", "64, 100", "2147483647, 100"})
  void pausesAreAQuarterToAllOfACeilingThatDoublesUpToItsLimit(int doublings, long ceiling) {
    Backoff backoff = new Backoff(8, 100);
    SplittableRandom random = new SplittableRandom(1);

    LongSummaryStatistics pauses =
        LongStream.generate(() -> backoff.nanos(doublings, random))
            .limit(2_000)
            .summaryStatistics();

    assertThat(pauses.getMin()).isEqualTo(ceiling / 4);
    assertThat(pauses.getMax()).isEqualTo(ceiling);
  }
}
