package dev.dibs.store;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Reads committed entries. Every method throws {@link StoreException} when it cannot.
 *
 * <p>Each read has a form with a limit in bytes, for entries of unknown size. Its default suits a
 * store that has them all on the heap. Any other overrides it, so that the rest never gets there.
 */
public interface Source {

  /** Returns those of the keys that exist, all as they stood at one moment during the call. */
  Map<Key, Entry> load(Collection<Key> keys);

  /** As {@link #load(Collection)}, for distinct keys and in their order, up to a weight. */
  default Portion load(List<Key> keys, long bytes) {
    return Portion.of(keys, load(keys)::get, bytes);
  }

  /**
   * Returns those of the keys that exist, each as it stood at some moment during the call. The
   * engine uses it where a commit's guards will check the result.
   */
  default Map<Key, Entry> loadEach(Collection<Key> keys) {
    return load(keys);
  }

  /** As {@link #loadEach(Collection)}, for distinct keys and in their order, up to a weight. */
  default Portion loadEach(List<Key> keys, long bytes) {
    return Portion.of(keys, loadEach(keys)::get, bytes);
  }

  /**
   * Returns the first entries of a range; fewer than {@code limit} only at its end. An index that
   * lags may miss recent entries, but what is returned belongs to the range.
   */
  List<Entry> scan(Range range, int limit);

  /** As {@link #scan(Range, int)}, up to a weight. */
  default Portion scan(Range range, int limit, long bytes) {
    return Portion.of(scan(range, limit), entry -> entry, bytes);
  }

  /** Returns the key that lies so many entries into a range, or null if the range is shorter. */
  default @Nullable Key keyAt(Range.Tagged range, int distance) {
    List<Entry> passed = scan(range, distance + 1);
    return passed.size() > distance ? passed.get(distance).key() : null;
  }

  /**
   * Visits a range until {@code visitor} returns false, which may be soon, so scans start small.
   */
  default void walk(Range range, int mostAScan, Predicate<Entry> visitor) {
    Range rest = range;
    for (int wanted = 1; rest != null; wanted = Math.min(4 * wanted, mostAScan)) {
      Portion page = scan(rest, wanted, Portion.BYTES);
      for (Entry entry : page.entries()) {
        if (!visitor.test(entry)) {
          return;
        }
      }
      rest = page.rest(rest, wanted);
    }
  }

  /**
   * Loads keys together with every entry of a kind that has few, or nothing if they weigh more than
   * {@code bytes}. This may miss entries made during the call, so a store with {@link Sessions}
   * overrides it to read all at one moment.
   */
  default Optional<Map<Key, Entry>> loadWithAll(List<Key> keys, Kind kind, long bytes) {
    Set<Key> all = new LinkedHashSet<>(keys);
    scan(Range.Prefixed.all(kind), Integer.MAX_VALUE).forEach(entry -> all.add(entry.key()));
    Portion found = load(List.copyOf(all), bytes);
    return found.cut() ? Optional.empty() : Optional.of(found.byKey());
  }
}
