package dev.dibs.internal.stock;

import dev.dibs.internal.input.Limits;
import dev.dibs.internal.rules.NotYet;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.transactions.Fingerprint;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Range;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import java.util.OptionalLong;

/** Chooses where an item's marks lie, and finds the mark that it had at a time. */
final class Marks {
  /** No mark that a caller sees is larger, so each is exact as a double. */
  static final long LARGEST = 2 * Limits.TOTAL;

  /** Offsets have 15 digits, as many as a spreadsheet keeps, with room on both sides. */
  private static final long LEAST_OFFSET = 200_000_000_000_000L;

  private static final long OFFSETS = 700_000_000_000_000L;

  private Marks() {}

  /**
   * Returns the offset that a count gives an item. It is a hash, so it lies far from those of other
   * counts and other items, and shows whether a count is the item's latest one, sent again.
   */
  static long offset(ItemState item, String basis, long point, long onHand) {
    String hash = Fingerprint.of(List.of(item.incarnation(), basis, point, onHand));
    long bits = ByteBuffer.wrap(Base64.getDecoder().decode(hash)).getLong();
    return LEAST_OFFSET + Math.floorMod(bits, OFFSETS);
  }

  /** Returns the stored mark after all changes up to and at a time, unless the item is younger. */
  static OptionalLong at(Txn txn, Key key, ItemState item, long time) {
    if (item.movedAt() <= time) {
      return OptionalLong.of(item.mark());
    }
    // This transaction's own changes will be in no page until it commits.
    ItemState atStart = txn.getAtStart(key, ItemState.class);
    if (atStart == null || atStart.incarnation() != item.incarnation()) {
      return OptionalLong.empty();
    }
    if (atStart.movedAt() <= time) {
      return OptionalLong.of(atStart.mark());
    }
    Setback setback = atStart.setback();
    HistoryPage page =
        setback != null && setback.at() <= time && time < setback.filedAt()
            ? searchByVersion(txn, key, atStart, setback, time)
            : firstFiledAfter(txn, key, atStart, time);
    return page.firstVersion() == 1 ? OptionalLong.empty() : OptionalLong.of(page.markBefore());
  }

  private static HistoryPage firstFiledAfter(Txn txn, Key key, ItemState item, long time) {
    Range pages = Range.Prefixed.under(HistoryPage.kindFor(key), key.path());
    Entry found = txn.first(pages.from(HistoryPage.keyBefore(key, time + 1)));
    for (; found != null; found = txn.first(pages.following(found))) {
      HistoryPage page = (HistoryPage) found.value();
      if (page.incarnation() == item.incarnation()) {
        if (page.previousAt() <= time) {
          return page;
        }
        break;
      }
    }
    throw incomplete(key);
  }

  /** Bisects the pages of a setback for one made after a time, with no move between the two. */
  private static HistoryPage searchByVersion(
      Txn txn, Key key, ItemState item, Setback setback, long time) {
    Range pages = Range.Prefixed.under(HistoryPage.kindFor(key), key.path());
    long low = setback.version() + 1;
    long high = item.version();
    while (low <= high) {
      long middle = (low + high) >>> 1;
      Entry found =
          txn.first(
              pages.from(
                  HistoryPage.keyBefore(key, setback.filedAt(), item.incarnation(), middle)));
      while (found != null && ((HistoryPage) found.value()).incarnation() != item.incarnation()) {
        found = txn.first(pages.following(found));
      }
      if (found == null
          || !(found.value() instanceof HistoryPage page)
          || page.previousAt() > time) {
        high = middle - 1;
      } else if (page.time() <= time) {
        low = page.firstVersion() + 1;
      } else {
        return page;
      }
    }
    throw incomplete(key);
  }

  private static NotYet incomplete(Key key) {
    return new NotYet("the history of " + key + " is not complete yet");
  }
}
