package dev.dibs.store;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Reads committed entries. Every method throws {@link StoreException} when it cannot. */
public interface Source {

  /** Returns those of the keys that exist, all as they stood at one moment during the call. */
  Map<Key, Entry> load(Collection<Key> keys);

  /**
   * Returns those of the keys that exist, each as it stood at some moment during the call. The
   * engine uses it where a commit's guards will check the result.
   */
  default Map<Key, Entry> loadEach(Collection<Key> keys) {
    return load(keys);
  }

  /**
   * Returns the first entries of a range; fewer than {@code limit} only at its end. An index that
   * lags may miss recent entries, but what is returned belongs to the range.
   */
  List<Entry> scan(Range range, int limit);

  /**
   * Visits a range until {@code visitor} returns false, which may be soon, so scans start small.
   */
  default void walk(Range range, int mostAScan, Predicate<Entry> visitor) {
    Range rest = range;
    for (int wanted = 1; ; wanted = Math.min(4 * wanted, mostAScan)) {
      List<Entry> page = scan(rest, wanted);
      for (Entry entry : page) {
        if (!visitor.test(entry)) {
          return;
        }
      }
      if (page.size() < wanted) {
        return;
      }
      rest = rest.following(page.get(wanted - 1));
    }
  }

  /**
   * Loads keys together with every entry of a kind that has few. This may miss entries made during
   * the call, so a store with {@link Sessions} overrides it to read all at one moment.
   */
  default Map<Key, Entry> loadWithAll(Collection<Key> keys, Kind kind) {
    List<Key> all = new ArrayList<>(keys);
    scan(Range.Prefixed.all(kind), Integer.MAX_VALUE).forEach(entry -> all.add(entry.key()));
    return load(all);
  }
}
