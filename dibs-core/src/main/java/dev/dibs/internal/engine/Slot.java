package dev.dibs.internal.engine;

import dev.dibs.internal.rules.JournalLine;
import dev.dibs.store.Commit;
import dev.dibs.store.Entity;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Shift;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One key within a batch: what it held, where that came from, and what the batch made of it. */
final class Slot {

  /** Where the stored value came from. */
  enum Origin {
    NOWHERE_YET,
    /** Taken to be absent, without a look. */
    GUESS,
    CACHE,
    /** A batch ahead, whose commit is still under way. */
    AHEAD,
    STORE
  }

  /** The lines added to the key's journal, newest first. */
  record Trail(JournalLine line, @Nullable Trail earlier) {}

  final Key key;

  Origin origin = Origin.NOWHERE_YET;
  long stamp;
  @Nullable Entity stored;

  /** Equal and above 0 for slots that were read at one moment. */
  int moment;

  boolean wasCached;

  // What discovery learns.
  int pass;
  boolean expectedAbsent;
  boolean busy;
  @Nullable Batch holder;

  // What deciding does.
  boolean guarded;
  boolean written;

  /** Set while the decisions rest on bounds, and null once they rest on the exact value. */
  @Nullable Leeway leeway;

  @Nullable Entity value;
  @Nullable Trail trail;

  Slot(Key key) {
    this.key = key;
  }

  void set(Origin from, long newStamp, @Nullable Entity newValue) {
    origin = from;
    stamp = newStamp;
    stored = newValue;
    value = newValue;
  }

  void set(Origin from, @Nullable Entry entry) {
    set(from, stampOf(entry), entry == null ? null : entry.value());
  }

  /** Tells whether the decisions are right for what the store has now. */
  boolean standsOn(@Nullable Entry actual) {
    return stamp == stampOf(actual)
        || (leeway != null && actual != null && leeway.admits(actual.value()));
  }

  static long stampOf(@Nullable Entry entry) {
    return entry == null ? Entry.ABSENT : entry.stamp();
  }

  /** Returns the stamp that the key has once the commit with this id has landed. */
  long stampAfter(long commitId) {
    if (!written) {
      return stamp;
    }
    return value == null ? Entry.ABSENT : commitId;
  }

  /** Adds the change to the key, and the pages of its journal. */
  void addChangesTo(List<Commit.Change> changes) {
    List<Commit.Change> pages = trail == null ? List.of() : pages();
    if (leeway == null) {
      changes.add(exactChange());
      changes.addAll(pages);
    } else {
      Shift shift = leeway.shift(pages.isEmpty() ? null : pages.get(0).value());
      changes.add(new Commit.Change(Commit.Op.SHIFT, key, stamp, stored, value, shift));
    }
  }

  private List<Commit.Change> pages() {
    List<Commit.Change> pages = new ArrayList<>(1);
    List<JournalLine> lines = new ArrayList<>();
    for (Trail last = trail; last != null; last = last.earlier()) {
      lines.add(last.line());
      if (last.earlier() == null || last.line().startsPage()) {
        Collections.reverse(lines);
        pages.add(last.line().pack(key, lines));
        lines.clear();
      }
    }
    return pages;
  }

  private Commit.Change exactChange() {
    Commit.Op op = Commit.Op.CHECK;
    if (written && value != null) {
      op = Commit.Op.PUT;
    } else if (written && stored != null) {
      op = Commit.Op.DELETE;
    }
    return new Commit.Change(op, key, stamp, stored, value);
  }
}
