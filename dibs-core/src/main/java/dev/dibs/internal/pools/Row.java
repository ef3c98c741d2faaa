package dev.dibs.internal.pools;

import dev.dibs.SeatMap;
import dev.dibs.internal.Json;
import dev.dibs.internal.input.Limits;
import dev.dibs.internal.kinds.Descriptor;
import dev.dibs.store.Entity;
import dev.dibs.store.Key;
import dev.dibs.store.Kind;
import dev.dibs.store.Range;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A row of seats, under its number in the pool, which is its rank.
 *
 * @param revision how often it has been written
 * @param states a letter of {@link SeatMap} for each seat
 * @param orders the order that has each seat, or an empty string
 */
public record Row(
    String name, long revision, List<String> seats, String states, List<String> orders)
    implements Entity {
  /** Locks are taken in key order, so rows and sections have codes that come after their pool's. */
  public static final Descriptor KIND =
      Descriptor.of('{', "row", Row.class)
          .size(Kind.Size.LARGE)
          .auditedBy(SeatAudit::enterRows)
          .build();

  static Key key(String pool, int number) {
    return Key.of(KIND, pool, sortable(number));
  }

  static String sortable(int number) {
    return Integer.toString(100_000 + number).substring(1);
  }

  /** Returns the number in the key of a row or a section. */
  static int number(Key key) {
    return Integer.parseInt(key.part());
  }

  /** Returns a pool's rows, best first. */
  static Range.Prefixed all(String pool) {
    return Range.Prefixed.under(KIND, pool);
  }

  static Row empty(String name) {
    return new Row(name, 0, List.of(), "", List.of());
  }

  /** Returns the state of the seat at a place. A gap is as good as blocked. */
  UnitState at(int place) {
    return switch (states.charAt(place)) {
      case SeatMap.FREE -> UnitState.FREE;
      case SeatMap.TAKEN -> new UnitState(orders.get(place));
      default -> UnitState.BLOCKED;
    };
  }

  /** Returns the row with one seat in another state. */
  Row with(int place, char state, String orderId) {
    char[] letters = states.toCharArray();
    letters[place] = state;
    List<String> owners = new ArrayList<>(orders);
    owners.set(place, orderId);
    return new Row(name, revision, seats, new String(letters), owners);
  }

  /** Returns the row with more free seats at its end. */
  Row plus(List<String> more) {
    return new Row(
        name,
        revision,
        Stream.concat(seats.stream(), more.stream()).toList(),
        states + String.valueOf(SeatMap.FREE).repeat(more.size()),
        Stream.concat(orders.stream(), Collections.nCopies(more.size(), "").stream()).toList());
  }

  Row revised() {
    return new Row(name, revision + 1, seats, states, orders);
  }

  boolean isFree(int place) {
    return place < states.length() && states.charAt(place) == SeatMap.FREE;
  }

  /** Returns how many free seats follow each other from a place on. */
  private int runFrom(int place) {
    int end = place;
    while (isFree(end)) {
      end++;
    }
    return end - place;
  }

  int longest() {
    int longest = 0;
    for (int place = 0; place < states.length(); place++) {
      int run = runFrom(place);
      longest = Math.max(longest, run);
      place += run;
    }
    return longest;
  }

  /**
   * Returns where a party starts, or -1 if it does not fit. It gets the shortest run that leaves no
   * seat alone, so that longer runs remain for larger parties.
   */
  int placeFor(int party) {
    int best = -1;
    int leastCost = Integer.MAX_VALUE;
    for (int place = 0; place < states.length(); place++) {
      int run = runFrom(place);
      int cost = run == party + 1 ? Limits.ROW_SEATS + 1 : run;
      if (run >= party && cost < leastCost) {
        best = place;
        leastCost = cost;
      }
      place += run;
    }
    return best;
  }

  /**
   * Returns where a party starts that keeps the most of its own seats, which are free for it, or -1
   * if it can keep none. Of equal places it gets the first that leaves the fewest seats alone.
   */
  int placeKeeping(int party, Set<String> own) {
    int[] ownBefore = new int[seats.size() + 1];
    for (int place = 0; place < seats.size(); place++) {
      ownBefore[place + 1] = ownBefore[place] + (own.contains(seats.get(place)) ? 1 : 0);
    }
    int best = -1;
    int bestScore = 0;
    for (int start = 0; start < states.length(); start++) {
      int run = runFrom(start);
      for (int before = 0; before + party <= run; before++) {
        int place = start + before;
        int alone = (before == 1 ? 1 : 0) + (run - before - party == 1 ? 1 : 0);
        int score = 3 * (ownBefore[place + party] - ownBefore[place]) - alone;
        if (score > bestScore) {
          best = place;
          bestScore = score;
        }
      }
      start += run;
    }
    return best;
  }

  /** Returns what it weighs once orders with the longest ids have all its seats. */
  int fullWeight() {
    return 80 + Json.weight(name) + Json.weight(seats) + seats.size() * (2 * Limits.NAME_BYTES + 8);
  }

  @Override
  public int weight() {
    return 80 + Json.weight(name) + Json.weight(seats) + seats.size() + Json.weight(orders);
  }

  /** A map of the hall would push everything else out of the cache. */
  @Override
  public boolean worthCaching() {
    return false;
  }
}
