package dev.dibs.internal.calendars;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dibs.BookingCalendar;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.Txn;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Reads and changes the stretches of a calendar.
 *
 * <p>The whole days of a span are entered in pages, and a part of a day at either end in that day's
 * own stretch. So the longest booking writes few entries, and none of them can grow large. What is
 * booked at a minute is the sum of the two, and its capacity is the day's, else the page's, else
 * the calendar's.
 */
final class Timeline {
  /** The figures throughout a span. */
  record Level(Interval span, long capacity, long booked) {
    long free() {
      return Math.max(0, capacity - booked);
    }
  }

  /** The part of a span that is entered in one stretch. */
  record Piece(Tile tile, long from, long to) {}

  private Timeline() {}

  static List<Piece> pieces(String calendar, Interval span) {
    List<Piece> pieces = new ArrayList<>(2);
    long lastMidnight = span.to() - span.to() % Interval.DAY;
    for (long at = span.from(); at < span.to(); ) {
      boolean whole = at % Interval.DAY == 0 && at < lastMidnight;
      Tile tile = whole ? Tile.pageAt(calendar, at) : Tile.dayAt(calendar, at);
      long end = Math.min(tile.end(), whole ? lastMidnight : span.to());
      pieces.add(new Piece(tile, at, end));
      at = end;
    }
    return pieces;
  }

  /** Returns all that {@link #book} may write. */
  static Set<Tile> written(String calendar, Interval span) {
    Set<Tile> tiles = new LinkedHashSet<>();
    for (Piece piece : pieces(calendar, span)) {
      tiles.add(piece.tile);
      tiles.add(piece.tile.page());
    }
    return tiles;
  }

  /** Names all that reading or changing a span will need. */
  static void load(Keys keys, String calendar, Interval span) {
    for (Tile tile : written(calendar, span)) {
      if (tile.isPage() && span.by() == BookingCalendar.By.TIME) {
        Stretch page = orEmpty(keys.peek(tile.key(), Stretch.class));
        tile.details(page, span.from(), span.to()).forEach(day -> keys.need(day.key()));
      } else {
        keys.need(tile.key());
      }
    }
  }

  /** Adds units to what is booked, or takes them away, whatever the capacity. */
  static void book(Txn txn, String calendar, Interval span, long units) {
    for (Piece piece : pieces(calendar, span)) {
      edit(txn, piece, step -> step.plus(units));
    }
  }

  /** Gives a span a capacity of its own, and tells whether that changed anything. */
  static boolean setCapacity(Txn txn, String calendar, Interval span, long capacity) {
    boolean changed = false;
    for (Piece piece : pieces(calendar, span)) {
      changed |= edit(txn, piece, step -> step.withCapacity(capacity));
      for (Tile day : piece.tile.details(get(txn, piece.tile), piece.from, piece.to)) {
        Piece all = new Piece(day, day.start(), day.end());
        changed |= edit(txn, all, step -> step.withCapacity(Stretch.UNSET));
      }
    }
    return changed;
  }

  @CanIgnoreReturnValue
  private static boolean edit(Txn txn, Piece piece, UnaryOperator<Stretch.Step> change) {
    Tile tile = piece.tile;
    Stretch old = get(txn, tile);
    int from = (int) (piece.from - tile.start());
    Stretch next = old.edited(from, (int) (piece.to - tile.start()), tile.length(), change);
    if (!tile.isPage()) {
      Stretch page = get(txn, tile.page());
      put(txn, tile.page(), page, page.withDetail(tile.dayInPage(), !next.equals(Stretch.EMPTY)));
    }
    return put(txn, tile, old, next);
  }

  @CanIgnoreReturnValue
  private static boolean put(Txn txn, Tile tile, Stretch old, Stretch next) {
    if (next.equals(old)) {
      return false;
    }
    if (next.equals(Stretch.EMPTY)) {
      txn.delete(tile.key());
    } else {
      txn.put(tile.key(), next);
    }
    return true;
  }

  /** Returns the levels that cover a span, in order. Neighbours differ. */
  static List<Level> levels(Txn txn, String calendar, Interval span, long usualCapacity) {
    List<Level> levels = new ArrayList<>();
    for (long at = span.from(); at < span.to(); ) {
      Tile tile = Tile.pageAt(calendar, at);
      Stretch page = get(txn, tile);
      for (Level days : over(new Level(span, usualCapacity, 0), tile, page)) {
        addDays(txn, levels, days, tile.details(page, days.span.from(), days.span.to()));
      }
      at = tile.end();
    }
    return levels;
  }

  private static void addDays(Txn txn, List<Level> levels, Level days, List<Tile> details) {
    long at = days.span.from();
    for (Tile day : details) {
      add(levels, days, at, day.start());
      for (Level minutes : over(days, day, get(txn, day))) {
        add(levels, minutes, minutes.span.from(), minutes.span.to());
      }
      at = day.end();
    }
    add(levels, days, at, days.span.to());
  }

  /** Lays a stretch over a level, where the two meet. */
  private static List<Level> over(Level under, Tile tile, Stretch stretch) {
    List<Level> levels = new ArrayList<>();
    for (int i = 0; i < stretch.steps().size(); i++) {
      Stretch.Step step = stretch.steps().get(i);
      long from = Math.max(under.span.from(), tile.start() + step.at());
      long to = Math.min(under.span.to(), tile.start() + stretch.endOf(i, tile.length()));
      if (from < to) {
        long capacity = step.capacity() == Stretch.UNSET ? under.capacity : step.capacity();
        levels.add(new Level(under.span.with(from, to), capacity, under.booked + step.booked()));
      }
    }
    return levels;
  }

  /** Appends a level's figures for a span, which may be empty. */
  private static void add(List<Level> levels, Level figures, long from, long to) {
    if (from >= to) {
      return;
    }
    Level last = levels.isEmpty() ? null : levels.get(levels.size() - 1);
    long start = from;
    if (last != null && last.capacity == figures.capacity && last.booked == figures.booked) {
      start = levels.remove(levels.size() - 1).span.from();
    }
    levels.add(new Level(figures.span.with(start, to), figures.capacity, figures.booked));
  }

  private static Stretch get(Txn txn, Tile tile) {
    return orEmpty(txn.get(tile.key(), Stretch.class));
  }

  private static Stretch orEmpty(@Nullable Stretch stored) {
    return stored == null ? Stretch.EMPTY : stored;
  }
}
