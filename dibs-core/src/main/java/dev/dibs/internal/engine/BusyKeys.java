package dev.dibs.internal.engine;

import dev.dibs.internal.rules.Chore;
import dev.dibs.internal.rules.Keys;
import dev.dibs.store.Entity;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Range;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The busy keys that one sweeper's chores have met. A few chores wait for each, and of all the
 * others only the earliest due time is kept, to go back to when the wait is over. Guarded by the
 * sweeper.
 */
final class BusyKeys {
  private static final int MOST_KEYS = 64;

  /** Enough that a key which is only ever free for a moment still gets its chores done. */
  private static final int MOST_WAITING_A_KEY = 500;

  private static final int MOST_WAITING = 2_000;

  private static final class Wait {
    int chores;
    long firstPassedOver = Entity.NEVER;
  }

  private final Map<Key, Wait> waits = new LinkedHashMap<>();
  private int waiting;
  private long goBackTo = Entity.NEVER;

  boolean isEmpty() {
    return waits.isEmpty();
  }

  /** Takes in a chore that gave way at a key, and tells whether it is to wait there. */
  boolean admit(Key key, long due) {
    Wait wait = waits.get(key);
    if (wait == null) {
      if (waits.size() >= MOST_KEYS) {
        return false;
      }
      wait = new Wait();
      waits.put(key, wait);
    } else if (wait.chores >= MOST_WAITING_A_KEY || waiting >= MOST_WAITING) {
      wait.firstPassedOver = Math.min(wait.firstPassedOver, due);
      return false;
    }
    wait.chores++;
    waiting++;
    return true;
  }

  /** Notes that a chore waits no longer. */
  void leave(Key key) {
    Wait wait = Objects.requireNonNull(waits.get(key));
    waiting--;
    if (--wait.chores == 0) {
      waits.remove(key);
      goBackTo = Math.min(goBackTo, wait.firstPassedOver);
    }
  }

  /** Returns the earliest due time that was passed over for keys that have since come free. */
  long takeGoBackTo() {
    long due = goBackTo;
    goBackTo = Entity.NEVER;
    return due;
  }

  /** Tells whether an entry's chore needs a busy key, and then notes that it was passed over. */
  boolean passOver(Entry entry, Chore chore) {
    if (waits.isEmpty()) {
      return false;
    }
    Needs needs = new Needs(entry);
    chore.load(needs);
    Wait wait = needs.met;
    if (wait != null) {
      wait.firstPassedOver = Math.min(wait.firstPassedOver, entry.value().due());
    }
    return wait != null;
  }

  /** Hears which keys a chore names, from the scanned entry alone. */
  private final class Needs implements Keys {
    private final Entry entry;
    @Nullable Wait met;

    Needs(Entry entry) {
      this.entry = entry;
    }

    @Override
    public void need(Key key) {
      met = waits.getOrDefault(key, met);
    }

    @Override
    public void expectAbsent(Key key) {
      need(key);
    }

    @Override
    public <E extends Entity> @Nullable E peek(Key key, Class<E> type) {
      need(key);
      return key.equals(entry.key()) ? type.cast(entry.value()) : null;
    }

    @Override
    public void expect(Range range, int entries) {}

    @Override
    public void needParts(Key parent) {}

    @Override
    public boolean joined() {
      return false;
    }
  }
}
