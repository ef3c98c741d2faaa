package dev.dibs.internal.supply;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Base64;
import java.util.BitSet;

/**
 * What an item keeps of its locations, so that it can be judged without reading them. A sale that
 * leaves units at its location changes none of it, and so still commutes.
 *
 * @param revision of the directory that lists the locations
 * @param withheld how far the item's level is above what its locations have available
 * @param shortfall the sum of theirs
 * @param stocked a bit for each location of the directory that has anything available, in Base64
 * @param noneUntil for an item without locations, the latest end of a hold on it that has no room
 *     in a commit for any
 */
public record Spread(
    long revision,
    int count,
    long withheld,
    long shortfall,
    String stocked,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) long noneUntil) {
  public static final Spread NONE = new Spread(0, 0, 0, 0, "", 0);

  /** Returns the spread of an item that must go without locations for now. */
  public static Spread noneUntil(long time) {
    return new Spread(0, 0, 0, 0, "", time);
  }

  /** Returns a copy of the bits of {@link #stocked}. */
  public BitSet bits() {
    return BitSet.valueOf(Base64.getDecoder().decode(stocked));
  }

  /** Returns the same sums for another directory. */
  public Spread listing(long nextRevision, int nextCount, BitSet bits) {
    String text = Base64.getEncoder().encodeToString(bits.toByteArray());
    return new Spread(nextRevision, nextCount, withheld, shortfall, text, 0);
  }

  /** Returns it with more in its sums. */
  public Spread plus(long moreWithheld, long moreShortfall) {
    return new Spread(
        revision, count, withheld + moreWithheld, shortfall + moreShortfall, stocked, 0);
  }

  int weight() {
    return 170 + stocked.length();
  }
}
