package dev.dibs.store;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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
   * Loads keys together with all the parts of some parents, which have few, or nothing if all that
   * weighs too much. This may miss parts made during the call, so a store with {@link Sessions}
   * overrides it to read all at one moment.
   */
  default Optional<Map<Key, Entry>> loadWithParts(List<Key> keys, List<Key> parents, long bytes) {
    Set<Key> all = new LinkedHashSet<>(keys);
    for (Key parent : parents) {
      scan(Range.Prefixed.under(parent.kind(), parent.path()), Integer.MAX_VALUE)
          .forEach(part -> all.add(part.key()));
    }
    return load(List.copyOf(all), bytes).whole();
  }
}
