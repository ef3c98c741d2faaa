package dev.dibs.store;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a read with a limit in bytes has returned. Only reading shows what an entry weighs, so the
 * store stops with the entry that reaches the limit, by {@link Entry#weight} or by its stored size.
 *
 * @param cut whether it stopped for that reason, which it never does before the first entry
 */
public record Portion(List<Entry> entries, boolean cut) {

  /** What one batch, or one page of a list, reads before it stops. */
  public static final long BYTES = 8 << 20;

  /** The limit for a read of entries that are known to be few or light. */
  public static final long UNLIMITED = Long.MAX_VALUE;

  /** Reads rows until their entries weigh {@code bytes}. A row that gives null has no entry. */
  public static <R> Portion of(Iterable<R> rows, Function<R, @Nullable Entry> reader, long bytes) {
    List<Entry> entries = new ArrayList<>();
    long weight = 0;
    for (Iterator<R> rest = rows.iterator(); rest.hasNext(); ) {
      Entry entry = reader.apply(rest.next());
      if (entry != null) {
        entries.add(entry);
        weight += entry.weight();
        if (weight >= bytes) {
          return new Portion(entries, rest.hasNext());
        }
      }
    }
    return new Portion(entries, false);
  }

  /** Returns what the entries weigh together. */
  public long weight() {
    return entries.stream().mapToLong(Entry::weight).sum();
  }

  /** Returns the entries by their keys. */
  public Map<Key, Entry> byKey() {
    Map<Key, Entry> found = new HashMap<>(2 * entries.size());
    entries.forEach(entry -> found.put(entry.key(), entry));
    return found;
  }

  /** Returns for how many of the keys, from the first on, a load tells whether they exist. */
  public int covered(List<Key> keys) {
    return cut ? keys.indexOf(last().key()) + 1 : keys.size();
  }

  /** Returns what a scan for {@code limit} entries has left of its range, or null at the end. */
  public @Nullable Range rest(Range range, int limit) {
    return cut || entries.size() == limit ? range.following(last()) : null;
  }

  private Entry last() {
    return entries.get(entries.size() - 1);
  }
}
