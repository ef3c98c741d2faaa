package dev.dibs.internal;

import dev.dibs.store.Entry;
import dev.dibs.store.Kind;
import dev.dibs.store.Portion;
import dev.dibs.store.Range;
import dev.dibs.store.Source;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads all entries of a kind in key order, a page of bounded weight at a time. */
public final class Walk {
  private static final int MOST_A_PAGE = 256;

  private final Source source;
  private @Nullable Range rest;
  private List<Entry> page = List.of();
  private int index;

  public Walk(Source source, Kind kind) {
    this.source = source;
    this.rest = Range.Prefixed.all(kind);
  }

  /** Returns the entry that the walk stands at, or null at the end. */
  public @Nullable Entry peek() {
    if (index == page.size()) {
      page = nextPage();
      index = 0;
    }
    return page.isEmpty() ? null : page.get(index);
  }

  /** Steps past the entry that {@link #peek} returned. */
  public void advance() {
    index++;
  }

  /** Visits every page of a walk that has not begun. */
  public void forEachPage(Consumer<List<Entry>> visitor) {
    for (List<Entry> next = nextPage(); !next.isEmpty(); next = nextPage()) {
      visitor.accept(next);
    }
  }

  /** Visits every entry of a walk that has not begun. */
  public void forEach(Consumer<Entry> visitor) {
    forEachPage(entries -> entries.forEach(visitor));
  }

  private List<Entry> nextPage() {
    if (rest == null) {
      return List.of();
    }
    Portion next = source.scan(rest, MOST_A_PAGE, Portion.BYTES);
    rest = next.rest(rest, MOST_A_PAGE);
    return next.entries();
  }
}
