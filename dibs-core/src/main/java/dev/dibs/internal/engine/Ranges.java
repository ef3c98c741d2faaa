package dev.dibs.internal.engine;

import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Kind;
import dev.dibs.store.Portion;
import dev.dibs.store.Range;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A batch's range reads: the store's entries, a page at a time, merged with uncommitted writes. */
final class Ranges {
  private static final int FIRST_PAGE = 4;
  private static final int LARGEST_PAGE = 4_096;

  /**
   * The candidates of one range. The store was asked for those after {@code from} to {@code to}.
   */
  private static final class Window {
    final NavigableSet<Key> keys = new TreeSet<>();
    int pageSize;
    boolean scanned;
    @Nullable Key from;
    @Nullable Key to;

    boolean covers(@Nullable Key after) {
      if (after == null) {
        return scanned && from == null;
      }
      return scanned
          && (from == null || after.compareTo(from) >= 0)
          && (to == null || after.compareTo(to) < 0);
    }
  }

  private final Slots slots;
  private final List<Slot> guarded;
  private final Map<Range, Integer> expected;
  private final Map<Range, Window> windows = new HashMap<>();

  Ranges(Slots slots, List<Slot> guarded, Map<Range, Integer> expected) {
    this.slots = slots;
    this.guarded = guarded;
    this.expected = expected;
  }

  @Nullable Entry first(Range range) {
    Range whole = range.from(null);
    Window window = windows.computeIfAbsent(whole, this::open);
    for (Key after = range.after(); ; ) {
      if (!window.covers(after)) {
        scan(whole, window, after);
      }
      Key next = after != null ? window.keys.higher(after) : lowest(window.keys);
      if (next == null || (window.to != null && next.compareTo(window.to) > 0)) {
        if (window.to == null) {
          return null;
        }
        after = window.to;
        continue;
      }
      Slot slot = slots.loaded(next);
      if (slot.value != null && whole.contains(next, slot.value)) {
        return new Entry(next, slot.stamp, slot.value);
      }
      window.keys.remove(next);
    }
  }

  private static @Nullable Key lowest(NavigableSet<Key> keys) {
    return keys.isEmpty() ? null : keys.first();
  }

  boolean used() {
    return !windows.isEmpty();
  }

  /** Tells the open ranges that a slot has a new value. */
  void changed(Slot slot) {
    if (!windows.isEmpty()) {
      windows.forEach((range, window) -> addIfIn(range, window, slot));
    }
  }

  private static void addIfIn(Range range, Window window, Slot slot) {
    if (slot.value != null && range.contains(slot.key, slot.value)) {
      window.keys.add(slot.key);
    }
  }

  private Window open(Range range) {
    Window window = new Window();
    window.pageSize = Math.min(LARGEST_PAGE, Math.max(1, expected.getOrDefault(range, FIRST_PAGE)));
    for (Batch batch : slots.ahead()) {
      batch.decidedSlots().forEach(slot -> addIfIn(range, window, slot));
    }
    guarded.forEach(slot -> addIfIn(range, window, slot));
    List<Key> notes = range.kind() == Kind.NOTE ? slots.notes() : null;
    if (notes != null) {
      window.keys.addAll(notes);
      window.scanned = true;
    }
    return window;
  }

  private void scan(Range range, Window window, @Nullable Key after) {
    boolean goesOn = window.scanned && after != null && after.equals(window.to);
    if (goesOn) {
      window.pageSize = Math.min(LARGEST_PAGE, 8 * window.pageSize);
    } else {
      window.from = after;
    }
    Portion page = slots.source().scan(range.from(after), window.pageSize, Portion.BYTES);
    for (Entry entry : page.entries()) {
      slots.offer(entry);
      window.keys.add(entry.key());
    }
    window.to = page.rest(range, window.pageSize) == null ? null : page.last().key();
    window.scanned = true;
  }
}
