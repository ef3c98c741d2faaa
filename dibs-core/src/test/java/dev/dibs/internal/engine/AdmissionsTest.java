package dev.dibs.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.internal.stock.GetItem;
import java.util.Collections;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class AdmissionsTest {
  private static final long SECOND = TimeUnit.SECONDS.toNanos(1);

  private final Admissions admissions = new Admissions(20_000);

  @Test
  void aQueueThatOverflowsIsKeptShortForAWhile() {
    assertThat(fill(0)).isEqualTo(20_000);

    drain();
    assertThat(fill(4 * SECOND)).isEqualTo(8_000);

    // Those turned away from the short queue do not keep it short.
    assertThat(fill(5 * SECOND)).isEqualTo(20_000);
  }

  private int fill(long now) {
    while (admissions.hasRoomFor(1_000, 0, now)) {
      admissions.add(
          new Job(Collections.nCopies(1_000, new GetItem("a")), Job.Caller.ASYNC, outcomes -> {}));
    }
    return admissions.steps();
  }

  private void drain() {
    for (Job job; (job = admissions.oldest()) != null; ) {
      admissions.answer(job, job.outcomes);
    }
  }
}
