package dev.dibs.race;

import dev.dibs.Observer;
import dev.dibs.race.load.Effort;
import java.util.concurrent.atomic.LongAdder;

/** Counts the retries and batches of any number of instances. It costs a little on every call. */
public final class EffortCounter implements Observer {
  private final LongAdder retries = new LongAdder();
  private final LongAdder batches = new LongAdder();
  private final LongAdder batched = new LongAdder();

  @Override
  public void batched(int size) {
    batches.increment();
    batched.add(size);
  }

  @Override
  public void retried(String cause, int size) {
    retries.add(size);
  }

  public Effort soFar() {
    return new Effort(retries.sum(), batches.sum(), batched.sum());
  }
}
