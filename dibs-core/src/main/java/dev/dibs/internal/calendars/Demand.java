package dev.dibs.internal.calendars;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * What one step of an order asks of one calendar, in place of what the order had there. Its lines
 * may overlap, and what it gives up is free for what it takes, so they are checked together.
 */
record Demand(List<CalendarWant> wanted, List<CalendarWant> had) {
  /** A span throughout which the order wants more units than it had. */
  record Rise(Interval span, long wanted, long had) {}

  /** Returns the rises within a span, in order. */
  List<Rise> risesIn(Interval span) {
    if (wanted.size() == 1 && had.isEmpty()) {
      return List.of(new Rise(span, wanted.get(0).quantity(), 0));
    }
    long[] edges =
        Stream.concat(wanted.stream(), had.stream())
            .map(CalendarWant::span)
            .filter(span::overlaps)
            .flatMapToLong(other -> LongStream.of(other.from(), other.to()))
            .filter(edge -> span.from() <= edge && edge <= span.to())
            .sorted()
            .distinct()
            .toArray();
    return IntStream.range(1, edges.length)
        .mapToObj(i -> span.with(edges[i - 1], edges[i]))
        .map(part -> new Rise(part, unitsAt(wanted, part.from()), unitsAt(had, part.from())))
        .filter(rise -> rise.wanted > rise.had)
        .toList();
  }

  private static long unitsAt(List<CalendarWant> lines, long minute) {
    long units = 0;
    for (CalendarWant line : lines) {
      units += line.span().contains(minute) ? line.quantity() : 0;
    }
    return units;
  }
}
