package dev.dibs.internal.engine;

import dev.dibs.store.Entry;
import dev.dibs.store.Key;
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
  private final Discovery discovery;
  private final Map<Range, Window> windows = new HashMap<>();
  private boolean scanned;
  private boolean skipLocked;

  Ranges(Slots slots, List<Slot> guarded, Discovery discovery) {
    this.slots = slots;
    this.guarded = guarded;
    this.discovery = discovery;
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

  /** Tells whether the store was read apart from the batch's load. */
  boolean used() {
    return scanned;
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
    window.pageSize =
        Math.min(LARGEST_PAGE, Math.max(1, discovery.expected().getOrDefault(range, FIRST_PAGE)));
    for (Batch batch : slots.ahead()) {
      batch.decidedSlots().forEach(slot -> addIfIn(range, window, slot));
    }
    guarded.forEach(slot -> addIfIn(range, window, slot));
    List<Key> parts = range instanceof Range.Prefixed prefixed ? allOf(prefixed) : null;
    if (parts != null) {
      window.keys.addAll(parts);
      window.scanned = true;
    }
    return window;
  }

  /** Returns the keys of a range that was asked for whole. One read serves all such ranges. */
  private @Nullable List<Key> allOf(Range.Prefixed range) {
    Key parent = Key.of(range.kind(), Key.of(range.kind(), range.prefix()).name());
    if (slots.partsOf(parent) == null && discovery.parents().contains(parent)) {
      scanned = true;
      slots.loadWithParts(Portion.BYTES, List.of(), discovery.parents());
    }
    return slots.partsOf(parent);
  }

  /** Has scans by tag pass over the entries that other transactions sit on. */
  void skipLocked() {
    skipLocked = true;
  }

  private void scan(Range range, Window window, @Nullable Key after) {
    boolean goesOn = window.scanned && after != null && after.equals(window.to);
    if (goesOn) {
      // What a session finds that way, it locks.
      window.pageSize = Math.min(LARGEST_PAGE, (skipLocked ? 1 : 8) * window.pageSize);
    } else {
      window.from = after;
    }
    scanned = true;
    Range rest =
        skipLocked && range instanceof Range.Tagged tagged
            ? new Range.Tagged(tagged.kind(), tagged.tag(), after, true)
            : range.from(after);
    Portion page = slots.source().scan(rest, window.pageSize, Portion.BYTES);
    for (Entry entry : page.entries()) {
      slots.offer(entry);
      window.keys.add(entry.key());
    }
    window.to = page.rest(range, window.pageSize) == null ? null : page.last().key();
    window.scanned = true;
  }
}
