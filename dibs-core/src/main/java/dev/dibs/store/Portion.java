package dev.dibs.store;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
    Builder portion = new Builder(bytes);
    for (Iterator<R> rest = rows.iterator(); rest.hasNext() && portion.wantsMore(); ) {
      Entry entry = reader.apply(rest.next());
      if (entry != null) {
        portion.add(entry);
      }
    }
    return portion.build();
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

  /** Returns the last entry, of a portion that has any. */
  public Entry last() {
    return entries.get(entries.size() - 1);
  }

  /** Collects entries up to a weight. */
  public static final class Builder {
    private final List<Entry> entries = new ArrayList<>();
    private long room;
    private boolean cut;

    /** Starts a portion that ends with the entry that brings it to {@code bytes}. */
    public Builder(long bytes) {
      this.room = bytes;
    }

    /** Tells whether to read on. Ask only when there is more to read: a no cuts the portion. */
    public boolean wantsMore() {
      cut = room <= 0;
      return !cut;
    }

    /** Adds the next entry. */
    public void add(Entry entry) {
      entries.add(entry);
      room -= entry.weight();
    }

    /** Returns the bytes that are left. */
    public long room() {
      return room;
    }

    /** Returns how many entries it has. */
    public int size() {
      return entries.size();
    }

    /** Returns the portion. */
    public Portion build() {
      return new Portion(entries, cut);
    }
  }

  /** Returns the entries by key, unless some were left out. */
  public Optional<Map<Key, Entry>> whole() {
    return cut ? Optional.empty() : Optional.of(byKey());
  }
}
