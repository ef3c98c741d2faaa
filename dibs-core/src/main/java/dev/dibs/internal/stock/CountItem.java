package dev.dibs.internal.stock;

import dev.dibs.Code;
import dev.dibs.Count;
import dev.dibs.Done;
import dev.dibs.Item;
import dev.dibs.internal.rules.Check;
import dev.dibs.internal.rules.IfMatch;
import dev.dibs.internal.rules.Limits;
import dev.dibs.internal.rules.NotYet;
import dev.dibs.internal.rules.Refusal;
import dev.dibs.internal.rules.Txn;
import dev.dibs.store.Entry;
import dev.dibs.store.Kind;
import dev.dibs.store.Range;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Sets the shelf from a count, and applies again what has moved since the count was taken. */
public final class CountItem extends ItemCommand {
  /** How far a caller's clock may run ahead before its time is taken for a mistake. */
  private static final long SKEW_MILLIS = Duration.ofMinutes(5).toMillis();

  private final Count count;
  private final long point;

  public CountItem(String sku, IfMatch ifMatch, Count count) {
    super(sku, ifMatch);
    Check.range("onHand", count.onHand(), 0, Limits.TOTAL);
    if (count instanceof Count.Tagged && !ifMatch.given()) {
      throw new Refusal(
          Code.PRECONDITION_REQUIRED,
          "a count needs mark, asOf, overwrite or If-Match, so that it cannot erase later changes");
    }
    this.count = count;
    if (count instanceof Count.AsOf asOf) {
      this.point = Check.time("asOf", asOf.time());
    } else {
      this.point = count instanceof Count.AtMark atMark ? Check.total("mark", atMark.mark()) : 0;
    }
  }

  @Override
  public Done<Item> decide(Txn txn) {
    ItemState item = current(txn);
    long countedAt = Math.max(txn.now(), item.changedAt());
    long markThen = item.mark();
    if (count instanceof Count.AtMark) {
      requireOwnMark(item);
      // A mark does not tell when the count was taken.
      countedAt = item.countedAt();
      markThen = point;
    } else if (count instanceof Count.AsOf) {
      requireFresh(txn, item);
      countedAt = Math.min(point, countedAt);
      markThen = markAt(txn, item, countedAt);
    }
    long onHand = Math.max(0, count.onHand() + item.mark() - markThen);
    Check.total("onHand", onHand);
    if (onHand == item.onHand() && count instanceof Count.AtMark) {
      return Done.unchanged(view(txn, item));
    }
    Movement movement = Movement.ofShelf(Movement.Type.COUNTED, onHand - item.onHand(), null);
    return Done.changed(change(txn, item, item.countedAt(countedAt), movement));
  }

  private void requireOwnMark(ItemState item) {
    if (point < item.lowestMark() || point > item.highestMark()) {
      throw new Refusal(
          Code.STALE_COUNT,
          key
              + " has never had the mark "
              + point
              + ": the count is of another item, or of one that was deleted");
    }
  }

  private void requireFresh(Txn txn, ItemState item) {
    if (point > txn.now() + SKEW_MILLIS) {
      throw Refusal.invalid("asOf", "is in the future");
    }
    if (point < item.countedAt()) {
      throw new Refusal(
          Code.STALE_COUNT,
          key + " has a later count, as of " + Instant.ofEpochMilli(item.countedAt()));
    }
  }

  /** Returns the mark after all changes made up to and at {@code time}. */
  private long markAt(Txn txn, ItemState item, long time) {
    if (item.changedAt() <= time) {
      return item.mark();
    }
    // This transaction's own changes will be in no page until it commits.
    ItemState atStart = txn.getAtStart(key, ItemState.class);
    if (atStart == null || atStart.incarnation() != item.incarnation()) {
      return 0;
    }
    if (atStart.changedAt() <= time) {
      return atStart.mark();
    }
    Range pages = Range.Prefixed.under(Kind.HISTORY, sku);
    Entry found = txn.first(pages.from(HistoryPage.keyBefore(sku, time + 1)));
    for (; found != null; found = txn.first(pages.following(found))) {
      HistoryPage page = (HistoryPage) found.value();
      if (page.incarnation() == item.incarnation()) {
        if (page.previousAt() <= time) {
          return page.markBefore();
        }
        break;
      }
    }
    throw new NotYet("the history of " + key + " is not complete yet");
  }

  @Override
  public String name() {
    return "countItem";
  }

  @Override
  public List<?> meaning() {
    String basis =
        count instanceof Count.AtMark ? "mark" : count instanceof Count.AsOf ? "asOf" : "";
    return List.of(sku, ifMatch, count.onHand(), basis, point);
  }
}
