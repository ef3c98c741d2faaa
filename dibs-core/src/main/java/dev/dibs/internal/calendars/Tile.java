package dev.dibs.internal.calendars;

import dev.dibs.store.Key;
import java.util.ArrayList;
import java.util.List;

/**
 * The place of one {@link Stretch} on a calendar.
 *
 * @param start its first minute
 * @param isPage whether it is a page of whole days, and not the minutes of one day
 */
record Tile(String calendar, long start, boolean isPage) {
  /** One bit of {@link Stretch#detailed} for each. */
  static final int DAYS_A_PAGE = Integer.SIZE;

  private static final int PAGE = DAYS_A_PAGE * Interval.DAY;

  static Tile pageAt(String calendar, long minute) {
    return new Tile(calendar, minute - minute % PAGE, true);
  }

  static Tile dayAt(String calendar, long minute) {
    return new Tile(calendar, minute - minute % Interval.DAY, false);
  }

  static Tile of(Key key) {
    long day = Long.parseLong(key.part().substring(1));
    return new Tile(key.name(), day * Interval.DAY, key.part().charAt(0) == 'p');
  }

  Key key() {
    return Key.of(Stretch.KIND, calendar, (isPage ? "p" : "d") + start / Interval.DAY);
  }

  int length() {
    return isPage ? PAGE : Interval.DAY;
  }

  long end() {
    return start + length();
  }

  /** Returns the page that it lies in. */
  Tile page() {
    return pageAt(calendar, start);
  }

  /** Returns which of its page's days it starts on. */
  int dayInPage() {
    return (int) (start % PAGE / Interval.DAY);
  }

  /** Returns the most that its stretch can come to weigh. */
  int mostWeight() {
    return Stretch.weightOf(isPage ? DAYS_A_PAGE : Interval.DAY);
  }

  /** Returns the days of this page that meet a range and have stretches of their own. */
  List<Tile> details(Stretch page, long from, long to) {
    List<Tile> days = new ArrayList<>();
    for (int bits = page.detailed(); bits != 0; bits &= bits - 1) {
      Tile day = dayAt(calendar, start + (long) Integer.numberOfTrailingZeros(bits) * Interval.DAY);
      if (day.start < to && from < day.end()) {
        days.add(day);
      }
    }
    return days;
  }
}
