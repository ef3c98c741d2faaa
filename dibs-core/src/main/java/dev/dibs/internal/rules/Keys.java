package dev.dibs.internal.rules;

import dev.dibs.store.Entity;
import dev.dibs.store.Key;
import dev.dibs.store.Range;
import org.jspecify.annotations.Nullable;

/** Where a command names what it will need. All of it is a hint: rules may read any key. */
public interface Keys {

  /** The command will read this key. */
  void need(Key key);

  /** The command will read this key and most likely find nothing, so loading it can be skipped. */
  void expectAbsent(Key key);

  /**
   * Needs a key whose value names more keys. Returns a value that may be stale, or null when it is
   * absent or not loaded yet.
   */
  <E extends Entity> @Nullable E peek(Key key, Class<E> type);

  /** The command will take about this many entries from a range. */
  void expect(Range range, int entries);

  /**
   * The command may read all the parts of a key, of which there are few. A batch that only reads
   * loads them at one moment with its keys: looking afterwards, it would miss those gone between.
   */
  void needParts(Key parent);

  /** Tells whether the command runs inside a caller's transaction. */
  boolean joined();
}
