package dev.dibs.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.internal.rules.ClockReading;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrustedClockTest {
  private static final long START = 1_800_000_000_000L;

  private Duration elapsed = Duration.ZERO;
  private final TrustedClock clock =
      new TrustedClock(() -> elapsed.toNanos(), START, ClockMark.rightAt(START));

  /** Lets time pass, and returns by how much the trusted time is then off. */
  private Duration believedAfter(Duration time, Duration error) {
    elapsed = elapsed.plus(time);
    long truth = START + elapsed.toMillis();
    ClockReading reading = clock.read(truth + error.toMillis());
    return Duration.ofMillis(reading.trusted() - truth);
  }

  @Test
  void aSmallStepIsBelievedAtOnce() {
    Duration step = Duration.ofMinutes(-1);
    assertThat(believedAfter(Duration.ZERO, step)).isEqualTo(step);
  }

  @ParameterizedTest
  @CsvSource({"PT5M, PT5M", "-PT2H, PT2H", "P400D, P1D", "-P400D, P1D"})
  void aJumpIsBelievedOnceItHasLasted(Duration jump, Duration probation) {
    assertThat(believedAfter(Duration.ofDays(9), jump)).isZero();
    assertThat(believedAfter(probation.minusMillis(1), jump)).isZero();
    assertThat(believedAfter(Duration.ofMillis(1), jump)).isEqualTo(jump);
  }

  @Test
  void aJumpDoesNotRideOnTheProofOfASmallerOne() {
    Duration small = Duration.ofHours(1);
    Duration large = Duration.ofDays(400);
    assertThat(believedAfter(Duration.ZERO, small)).isZero();
    assertThat(believedAfter(Duration.ofMinutes(59), large)).isZero();
    assertThat(believedAfter(Duration.ofMinutes(1), large)).isEqualTo(small);
    assertThat(believedAfter(Duration.ofHours(23), large)).isEqualTo(small);
  }

  @Test
  void shortJumpsDoNotAddUp() {
    Duration jump = Duration.ofDays(400);
    for (int i = 0; i < 3; i++) {
      assertThat(believedAfter(Duration.ZERO, jump)).isZero();
      assertThat(believedAfter(Duration.ofHours(20), jump)).isZero();
      assertThat(believedAfter(Duration.ZERO, Duration.ZERO)).isZero();
    }
  }
}
