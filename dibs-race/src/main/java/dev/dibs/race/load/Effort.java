package dev.dibs.race.load;

/**
 * What a contender did to give its answers.
 *
 * @param retries attempts thrown away after a conflict
 * @param batches how many times calls were decided together
 * @param batched the calls in those batches
 */
public record Effort(long retries, long batches, long batched) {
  public static final Effort NONE = new Effort(0, 0, 0);

  Effort since(Effort earlier) {
    return new Effort(
        retries - earlier.retries, batches - earlier.batches, batched - earlier.batched);
  }

  /** Zero if nothing was batched. */
  public double meanBatch() {
    return batches == 0 ? 0 : (double) batched / batches;
  }
}
