package dev.dibs.internal.pools;

import java.util.ArrayList;
import java.util.List;

/**
 * What a pool knows of its rows and its blocked units. It is the top of a tree that leads from the
 * pool through one {@link Section} to the best {@link Row} with enough free neighbours.
 *
 * @param seats how many places its rows have, gaps included
 * @param revision the sum of its rows' revisions
 * @param sections the longest run of free seats in each section
 */
public record Layout(int rows, int seats, long blocked, long revision, List<Integer> sections) {
  static final Layout NONE = new Layout(0, 0, 0, 0, List.of());

  /** Returns the most free seats that are side by side in any row. */
  public int longest() {
    return longest(sections);
  }

  static int longest(List<Integer> runs) {
    int longest = 0;
    for (int run : runs) {
      longest = Math.max(longest, run);
    }
    return longest;
  }

  /** Returns the place of the first run that has so many seats, or -1. */
  static int firstWith(List<Integer> runs, long seats) {
    for (int i = 0; i < runs.size(); i++) {
      if (runs.get(i) >= seats) {
        return i;
      }
    }
    return -1;
  }

  /** Returns a list with one element replaced, or added at its end. */
  static List<Integer> with(List<Integer> runs, int index, int run) {
    List<Integer> next = new ArrayList<>(runs);
    if (index == next.size()) {
      next.add(run);
    } else {
      next.set(index, run);
    }
    return next;
  }

  Layout withMoreBlocked(long units) {
    return new Layout(rows, seats, blocked + units, revision, sections);
  }

  int weight() {
    return 120 + 5 * sections.size();
  }
}
