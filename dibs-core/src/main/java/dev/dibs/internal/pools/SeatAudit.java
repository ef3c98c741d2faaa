package dev.dibs.internal.pools;

import dev.dibs.SeatMap;
import dev.dibs.internal.audit.Books;
import dev.dibs.internal.audit.Figure;
import dev.dibs.internal.audit.Total;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Kind;
import dev.dibs.store.Walk;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Holds seats to their rows, and the figures that lead to free neighbours to the seats. */
final class SeatAudit {
  private static final Figure SECTION = new Figure("section", "longest", "its rows");
  private static final Figure ROW = new Figure("row", "longest", "its seats");
  private static final Figure SEAT = new Figure("unit", "row", "the row");

  private SeatAudit() {}

  /** Returns the figure that is the number of a seat's row, counted from 1. */
  static Total seat(String pool, String unit) {
    return SEAT.of(pool, unit);
  }

  static void enterLayout(Books books, Entry pool, Layout layout) {
    enterRuns(books, pool, SECTION, 0, layout.sections());
  }

  static void enterSections(Books books) {
    forEachLive(
        books,
        Section.KIND,
        entry -> {
          List<Integer> runs = ((Section) entry.value()).rows();
          int number = Row.number(entry.key());
          books.counted(run(SECTION, entry.key(), number), Layout.longest(runs), entry.stamp());
          enterRuns(books, entry, ROW, number * Section.ROWS, runs);
        });
  }

  static void enterRows(Books books) {
    forEachLive(books, Row.KIND, entry -> enterRow(books, entry));
  }

  private static void enterRow(Books books, Entry entry) {
    Row row = (Row) entry.value();
    String pool = entry.key().name();
    int number = Row.number(entry.key());
    books.counted(run(ROW, entry.key(), number), row.longest(), entry.stamp());
    for (int place = 0; place < row.seats().size(); place++) {
      if (row.states().charAt(place) != SeatMap.REMOVED) {
        String unit = row.seats().get(place);
        books.counted(seat(pool, unit), number + 1L, entry.stamp());
        PoolAudit.enterState(books, pool, unit, row.at(place), entry.stamp());
      }
    }
  }

  private static void enterRuns(
      Books books, Entry entry, Figure figure, int first, List<Integer> runs) {
    for (int i = 0; i < runs.size(); i++) {
      books.stored(run(figure, entry.key(), first + i), runs.get(i), entry.stamp());
    }
  }

  private static Total run(Figure figure, Key inPool, int number) {
    return figure.of(inPool.name(), Integer.toString(number + 1));
  }

  /** Passes over what is left of deleted pools. */
  private static void forEachLive(Books books, Kind kind, Consumer<Entry> visitor) {
    Set<String> deleted = PoolAudit.deleted(books).keySet();
    new Walk(books.source(), kind)
        .forEach(
            entry -> {
              if (!deleted.contains(entry.key().name())) {
                visitor.accept(entry);
              }
            });
  }
}
