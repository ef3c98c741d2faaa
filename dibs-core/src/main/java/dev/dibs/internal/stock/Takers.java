package dev.dibs.internal.stock;

import dev.dibs.Page;
import dev.dibs.internal.input.Check;
import dev.dibs.internal.input.Limits;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.notes.Note;
import dev.dibs.internal.rules.Pages;
import dev.dibs.internal.rules.Query;
import dev.dibs.internal.supply.Supply.Taker;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Range;
import dev.dibs.store.Source;
import dev.dibs.store.Walk;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads from an item's history which orders have taken it, a bounded stretch at a time. It starts
 * at the oldest order that still has units if {@link Holders} finds that, and else at the start.
 */
final class Takers {
  /** The fields of a {@link Position}. */
  private static final Pattern CURSOR =
      Pattern.compile("([0-9a-v]{0,60})-([0-9a-v]{0,60})-([0-9]{1,7})-(.*)", Pattern.DOTALL);

  /**
   * How far a list has got. Each text is empty for the start.
   *
   * @param origin the page of history that it began at
   * @param page the one that it has reached, of which so many {@code lines} are read
   * @param noted the last order that it had from a note, which the history did not show yet
   */
  private record Position(String origin, String page, int lines, String noted) {
    static Position parse(String cursor) {
      Matcher parts = CURSOR.matcher(cursor);
      if (!parts.matches()) {
        throw Pages.badCursor();
      }
      String noted = parts.group(4).isEmpty() ? "" : Check.name("after", parts.group(4));
      return new Position(parts.group(1), parts.group(2), Integer.parseInt(parts.group(3)), noted);
    }

    String cursor() {
      return origin + "-" + page + "-" + lines + "-" + noted;
    }
  }

  private final Source source;
  private final Key item;
  private final Position start;

  /** For each order, the cursor after its first taking. */
  private final Map<String, String> cursors = new LinkedHashMap<>();

  /** The orders that may have taken some before this stretch too. */
  private final Set<String> doubtful = new HashSet<>();

  private Position reached;
  private int linesLeft = Holders.MOST_MOVEMENTS;

  private Takers(Source source, Key item, Position start) {
    this.source = source;
    this.item = item;
    this.start = start;
    this.reached = start;
  }

  /** Tells whether an order took units with a movement. An unshipment only brings its own back. */
  static boolean takes(Movement movement) {
    return promised(movement) > 0 && movement.type() != Movement.Type.UNSHIPPED;
  }

  private static long promised(Movement movement) {
    return movement.held() + movement.committed();
  }

  static Page<Taker> of(Query.Lookup lookup, Key item, @Nullable String after) {
    Source source = lookup.source();
    Position resumed = after == null ? null : Position.parse(after);
    Range unlisted =
        Range.Prefixed.under(Note.KIND, Note.parent(item).path())
            .from(Note.key(item, resumed == null ? "" : resumed.noted, true));
    // Before all else, so that a note which is settled meanwhile is seen in the history.
    List<Entry> notes = lookup.joinable() ? source.scan(unlisted, Limits.PAGE) : List.of();
    return new Takers(source, item, resumed != null ? resumed : first(source, item)).read(notes);
  }

  private static Position first(Source source, Key key) {
    ItemState item =
        (ItemState) Refusal.unlessFound(key, source.load(List.of(key)).get(key)).value();
    long open = item.held() + item.committed();
    Key page = new Holders(source, key.path(), item, open, Takers::promised).earliestPage();
    String origin = page == null ? "" : page.part();
    return new Position(origin, origin, 0, "");
  }

  private Page<Taker> read(List<Entry> notes) {
    Key key = start.page.isEmpty() ? null : Key.of(HistoryPage.KIND, item.path(), start.page);
    Entry page = key == null ? null : source.load(List.of(key)).get(key);
    if (key != null && page == null) {
      throw Pages.badCursor();
    }
    if (page == null || readFrom(page, start.lines)) {
      walk(false, key).forEachWhile(next -> readFrom(next, 0));
    }
    boolean atEnd = linesLeft > 0;
    if (page != null) {
      dropListed(page);
    }
    List<Taker> takers = new ArrayList<>();
    cursors.forEach((order, cursor) -> takers.add(new Taker(order, cursor)));
    for (Entry note : atEnd ? notes : List.<Entry>of()) {
      String order = Note.orderOf(note.key());
      reached = new Position(start.origin, reached.page, reached.lines, order);
      if (((Note) note.value()).step() != Note.Step.CONFIRMATION && !cursors.containsKey(order)) {
        takers.add(new Taker(order, reached.cursor()));
      }
    }
    return new Page<>(takers, atEnd && notes.size() < Limits.PAGE ? null : reached.cursor());
  }

  /** Reads the rest of a page, and tells whether to read the next. */
  private boolean readFrom(Entry page, int skip) {
    List<Movement> movements = movements(page);
    String name = page.key().part();
    for (int i = skip; i < movements.size() && linesLeft > 0; i++) {
      linesLeft--;
      reached = new Position(start.origin, name, i + 1, start.noted);
      Movement movement = movements.get(i);
      String order = movement.orderId();
      if (order != null && takes(movement) && !cursors.containsKey(order) && !wasNoted(order)) {
        cursors.put(order, reached.cursor());
        if (movement.type() != Movement.Type.PLACED) {
          doubtful.add(order);
        }
      }
    }
    return linesLeft > 0;
  }

  private boolean wasNoted(String order) {
    return !start.noted.isEmpty()
        && Note.key(item, order, false).compareTo(Note.key(item, start.noted, false)) <= 0;
  }

  /** Drops the orders that took some in the stretch before this one, which has listed them. */
  private void dropListed(Entry resumed) {
    linesLeft = Holders.MOST_MOVEMENTS;
    if (!doubtful.isEmpty() && dropFrom(resumed, start.lines)) {
      walk(true, resumed.key()).forEachWhile(page -> dropFrom(page, Integer.MAX_VALUE));
    }
  }

  /** Looks at the first lines of a page, and tells whether to look at the page before it. */
  private boolean dropFrom(Entry page, int count) {
    List<Movement> movements = movements(page);
    for (Movement movement : movements.subList(0, Math.min(count, movements.size()))) {
      linesLeft--;
      if (takes(movement) && doubtful.remove(movement.orderId())) {
        cursors.remove(movement.orderId());
      }
    }
    return linesLeft > 0 && !doubtful.isEmpty() && !page.key().part().equals(start.origin);
  }

  private Walk walk(boolean backwards, @Nullable Key after) {
    Range pages = HistoryPage.range(item.path(), backwards).from(after);
    return new Walk(source, pages, HistoryPage.MOST_A_SCAN);
  }

  private static List<Movement> movements(Entry page) {
    return ((HistoryPage) page.value()).movements();
  }
}
