package dev.dibs.store;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Reads a range from start to end, a page of bounded weight at a time. */
public final class Walk {
  private static final int USUAL_PAGE = 256;

  private final Source source;
  private final int mostAPage;
  private int wanted;
  private @Nullable Range rest;
  private List<Entry> page = List.of();
  private int index;

  /** Walks all entries of a kind in key order. */
  public Walk(Source source, Kind kind) {
    this(source, Range.Prefixed.all(kind), USUAL_PAGE);
  }

  /** Walks a range in pages of at most so many entries. */
  public Walk(Source source, Range range, int mostAPage) {
    this.source = source;
    this.rest = range;
    this.mostAPage = mostAPage;
    this.wanted = mostAPage;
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
    sumOverPages(
        entries -> {
          visitor.accept(entries);
          return 0;
        });
  }

  /** Visits every page of a walk that has not begun, and adds up what the visits return. */
  @CanIgnoreReturnValue
  public long sumOverPages(ToIntFunction<List<Entry>> visitor) {
    long sum = 0;
    for (List<Entry> next = nextPage(); !next.isEmpty(); next = nextPage()) {
      sum += visitor.applyAsInt(next);
    }
    return sum;
  }

  /** Visits every entry of a walk that has not begun. */
  public void forEach(Consumer<Entry> visitor) {
    forEachPage(entries -> entries.forEach(visitor));
  }

  /**
   * Visits entries until {@code visitor} returns false, which may be soon, so pages start small.
   */
  public void forEachWhile(Predicate<Entry> visitor) {
    wanted = 1;
    for (Entry entry = peek(); entry != null && visitor.test(entry); entry = peek()) {
      advance();
    }
  }

  private List<Entry> nextPage() {
    if (rest == null) {
      return List.of();
    }
    Portion next = source.scan(rest, wanted, Portion.BYTES);
    rest = next.rest(rest, wanted);
    wanted = Math.min(4 * wanted, mostAPage);
    return next.entries();
  }
}
