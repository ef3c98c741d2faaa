package dev.dibs.internal.audit;

import dev.dibs.Audit;
import dev.dibs.internal.audit.Books.Seen;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What an audit will report: each thing once, however often it is read, and only so many. */
final class Findings {
  static final int MOST = 1_000;

  private final Set<Audit.Problem> problems = new LinkedHashSet<>();
  private final Set<Audit.Unchecked> unchecked = new LinkedHashSet<>();
  private final Map<Seen, Long> seen = new EnumMap<>(Seen.class);
  private boolean truncated;

  /** Reports a total if the two figures differ. */
  void compare(Total total, long stored, long recomputed) {
    if (stored != recomputed) {
      add(problems, total.problem(stored, recomputed));
    }
  }

  void moved(Total total) {
    add(unchecked, total.unchecked());
  }

  void saw(Seen sort, long count) {
    seen.put(sort, count);
  }

  void truncate() {
    truncated = true;
  }

  private <T> void add(Set<T> list, T finding) {
    if (list.size() < MOST) {
      list.add(finding);
    } else if (!list.contains(finding)) {
      truncate();
    }
  }

  Audit report() {
    return new Audit(
        List.copyOf(problems),
        List.copyOf(unchecked),
        truncated,
        seen.getOrDefault(Seen.ITEMS, 0L),
        seen.getOrDefault(Seen.POOLS, 0L),
        seen.getOrDefault(Seen.ORDERS, 0L));
  }
}
