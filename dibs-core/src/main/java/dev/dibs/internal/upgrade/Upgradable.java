package dev.dibs.internal.upgrade;

import dev.dibs.store.Decoder;
import dev.dibs.store.Entry;
import dev.dibs.store.Range;
import java.util.List;

/** What an {@link Upgrade} needs of a store besides its commits. */
public interface Upgradable {

  /** Returns the store as a message names it. */
  String name();

  /** Reads the mark. */
  FormatMark mark();

  /** Replaces the mark durably, unless it is no longer {@code expected}. */
  void replaceMark(FormatMark expected, FormatMark next);

  /** Returns once the running instances of a format have seen the raised mark and stopped. */
  default void awaitInstancesOf(int format) {}

  /** Returns the first entries of a range, read by a decoder of the caller's. */
  List<Entry> scan(Range.Prefixed range, int limit, Decoder decoder);
}
