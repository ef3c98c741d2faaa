package dev.dibs.internal.engine;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Portion;
import dev.dibs.store.Source;
import dev.dibs.store.StoreException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The keys of one batch, each filled from the nearest place that has it. */
final class Slots {
  private final Map<Key, Slot> slots;
  private final List<Batch> ahead;
  private final Set<Key> busyKeys;
  private final boolean speculative;
  private Function<Key, @Nullable Entry> cache;
  private Source source;
  private int moments;
  private final Map<Key, List<Key>> parts = new HashMap<>();
  private long unannounced;

  private boolean staleCacheSeen;
  private boolean wrongGuessSeen;

  /**
   * Starts empty.
   *
   * @param ahead the batches under way, oldest first
   * @param speculative whether to build on what they have decided
   */
  Slots(
      int expected,
      Source source,
      Function<Key, @Nullable Entry> cache,
      List<Batch> ahead,
      Set<Key> busyKeys,
      boolean speculative) {
    this.slots = new HashMap<>(4 * expected);
    this.source = source;
    this.cache = cache;
    this.ahead = new ArrayList<>(ahead);
    this.busyKeys = busyKeys;
    this.speculative = speculative;
  }

  Source source() {
    return source;
  }

  List<Batch> ahead() {
    return speculative ? ahead : List.of();
  }

  @Nullable Slot existing(Key key) {
    return slots.get(key);
  }

  /** Returns what the batch found at a key, if anything. */
  @Nullable Entry stored(Key key) {
    Slot slot = slots.get(key);
    return slot == null || slot.stored == null ? null : new Entry(key, slot.stamp, slot.stored);
  }

  /** Returns the slot of a key, filled if that takes no I/O. */
  Slot find(Key key) {
    Slot slot = slots.get(key);
    if (slot == null) {
      slot = new Slot(key);
      slots.put(key, slot);
      slot.busy = !busyKeys.isEmpty() && busyKeys.contains(key);
      if (!fillFromAhead(slot)) {
        Entry cached = cache.apply(key);
        if (cached != null) {
          slot.set(Slot.Origin.CACHE, cached);
          slot.wasCached = true;
        }
      }
    }
    return slot;
  }

  private boolean fillFromAhead(Slot slot) {
    for (int i = ahead.size() - 1; i >= 0; i--) {
      Batch batch = ahead.get(i);
      if (batch.holds(slot.key)) {
        slot.holder = batch;
        Slot decided = speculative ? batch.decided(slot.key) : null;
        if (decided != null) {
          slot.set(Slot.Origin.AHEAD, decided.stampAfter(batch.id), decided.value);
        }
        return decided != null;
      }
    }
    return false;
  }

  /** Returns the slot of a key, loading it now if no command named it beforehand. */
  Slot loaded(Key key) {
    Slot slot = find(key);
    if (slot.origin == Slot.Origin.NOWHERE_YET) {
      load(List.of(slot));
      unannounced += slot.value == null ? 0 : Entry.weight(key, slot.value);
    }
    return slot;
  }

  /** Unless the first key is at hand, loads as many of those that are not as one read brings. */
  void preload(Stream<Key> keys) {
    Iterator<Slot> each = keys.map(this::find).iterator();
    Slot first = each.next();
    if (first.origin == Slot.Origin.NOWHERE_YET) {
      List<Slot> wanted = new ArrayList<>(List.of(first));
      each.forEachRemaining(wanted::add);
      wanted.removeIf(slot -> slot.origin != Slot.Origin.NOWHERE_YET);
      loadUpTo(Portion.BYTES, wanted, false);
      wanted.forEach(
          slot -> unannounced += slot.value == null ? 0 : Entry.weight(slot.key, slot.value));
    }
  }

  /** Loads slots, each at a moment of its own. */
  void load(List<Slot> wanted) {
    if (!wanted.isEmpty()) {
      fill(wanted, source.loadEach(keysOf(wanted)), false);
    }
  }

  /**
   * Loads slots in order until they weigh {@code bytes}, and tells whether that was all of them.
   * The others are emptied.
   */
  @CanIgnoreReturnValue
  boolean loadUpTo(long bytes, List<Slot> wanted, boolean atOneMoment) {
    if (wanted.isEmpty()) {
      return true;
    }
    List<Key> keys = keysOf(wanted);
    Portion found = atOneMoment ? source.load(keys, bytes) : source.loadEach(keys, bytes);
    int covered = found.covered(keys);
    fill(wanted.subList(0, covered), found.byKey(), atOneMoment);
    wanted.subList(covered, wanted.size()).forEach(Slots::empty);
    return covered == wanted.size();
  }

  /** Fills slots with what a lock returned, and tells whether that was all of them. */
  boolean fillLocked(List<Slot> wanted, Portion locked) {
    fill(wanted, locked.byKey(), true);
    if (locked.cut()) {
      wanted.stream().filter(slot -> slot.stored == null).forEach(Slots::empty);
    }
    return !locked.cut();
  }

  private static void empty(Slot slot) {
    slot.set(Slot.Origin.NOWHERE_YET, null);
    slot.moment = 0;
  }

  /**
   * Makes sure that slots are as the store has them, all at one moment. An entry that has changed
   * may have any size, so more is only read once what came so far was as expected.
   */
  static void requireUnchanged(List<Slot> read, Source source) {
    List<Key> keys = keysOf(read);
    for (long bytes = 2 * Portion.BYTES; ; bytes *= 2) {
      Portion found = source.load(keys, bytes);
      Map<Key, Entry> current = found.byKey();
      for (Slot slot : read.subList(0, found.covered(keys))) {
        if (!slot.standsOn(current.get(slot.key))) {
          throw StoreException.conflict(slot.key);
        }
      }
      if (!found.cut()) {
        return;
      }
    }
  }

  /**
   * Loads slots and all parts of some keys at one moment, or returns false if they weigh too much.
   */
  @CanIgnoreReturnValue
  boolean loadWithParts(long bytes, List<Slot> wanted, Set<Key> parents) {
    Map<Key, Entry> found =
        source.loadWithParts(keysOf(wanted), List.copyOf(parents), bytes).orElse(null);
    if (found == null) {
      wanted.forEach(Slots::empty);
      return false;
    }
    fill(wanted, found, true);
    parents.forEach(parent -> parts.put(parent, new ArrayList<>()));
    for (Entry entry : found.values()) {
      List<Key> siblings = parts.get(Key.of(entry.key().kind(), entry.key().name()));
      if (siblings != null) {
        siblings.add(entry.key());
        Slot slot = find(entry.key());
        if (slot.origin == Slot.Origin.NOWHERE_YET || !wanted.isEmpty()) {
          slot.set(Slot.Origin.STORE, entry);
          slot.moment = moments;
        }
      }
    }
    return true;
  }

  /** Returns the keys of all parts of a key, or null unless they were loaded together. */
  @Nullable List<Key> partsOf(Key parent) {
    return parts.get(parent);
  }

  /** Tells whether another transaction is known to sit on any key. */
  boolean anyBusy() {
    return !busyKeys.isEmpty();
  }

  /** Takes in an entry that a scan came across, unless the batch knows better. */
  void offer(Entry entry) {
    Slot slot = find(entry.key());
    if (slot.origin == Slot.Origin.NOWHERE_YET) {
      slot.set(Slot.Origin.STORE, entry);
      unannounced += entry.weight();
    }
  }

  /** Returns the weight of all that decisions have read without naming it first. */
  long unannounced() {
    return unannounced;
  }

  /** Forgets all but these slots, and reads from {@code next} alone from here on. */
  void keepOnly(List<Slot> kept, Source next) {
    if (kept.size() != slots.size()) {
      slots.clear();
      kept.forEach(slot -> slots.put(slot.key, slot));
    }
    ahead.clear();
    cache = key -> null;
    source = next;
  }

  /** Fills slots with what the store has. */
  void fill(List<Slot> wanted, Map<Key, Entry> found, boolean atOneMoment) {
    int moment = atOneMoment ? ++moments : 0;
    for (Slot slot : wanted) {
      Entry entry = found.get(slot.key);
      staleCacheSeen |= slot.origin == Slot.Origin.CACHE && slot.stamp != Slot.stampOf(entry);
      wrongGuessSeen |= slot.expectedAbsent && !slot.wasCached && entry != null;
      slot.set(Slot.Origin.STORE, entry);
      slot.moment = moment;
    }
  }

  /** Lets go of the batches ahead, which would otherwise keep each other alive without end. */
  void detach() {
    ahead.clear();
    slots.values().forEach(slot -> slot.holder = null);
  }

  /** Tells whether another writer had changed something since this instance last saw it. */
  boolean staleCacheSeen() {
    return staleCacheSeen;
  }

  /** Tells whether a key that is usually absent was there. */
  boolean wrongGuessSeen() {
    return wrongGuessSeen;
  }

  static List<Key> keysOf(List<Slot> slots) {
    List<Key> keys = new ArrayList<>(slots.size());
    for (Slot slot : slots) {
      keys.add(slot.key);
    }
    return keys;
  }
}
