package dev.dibs.internal.stock;

import dev.dibs.Code;
import dev.dibs.Count;
import dev.dibs.Done;
import dev.dibs.Item;
import dev.dibs.internal.input.Check;
import dev.dibs.internal.input.Limits;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.rules.Command;
import dev.dibs.internal.rules.IfMatch;
import dev.dibs.internal.rules.Txn;
import dev.dibs.store.Key;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sets the shelf from a count, and applies again what has moved since the count was taken. */
public final class CountItem extends ItemCommand {
  /** How far a caller's clock may run ahead before its time is taken for a mistake. */
  private static final long SKEW_MILLIS = Duration.ofMinutes(5).toMillis();

  private final @Nullable String location;
  private final Count count;
  private final long point;

  public CountItem(String sku, IfMatch ifMatch, @Nullable String location, Count count) {
    super(sku, ifMatch);
    this.location = Check.optionalName("location", location);
    Check.range("onHand", count.onHand(), 0, Limits.TOTAL);
    if (count instanceof Count.Tagged && !ifMatch.given()) {
      throw new Refusal(
          Code.PRECONDITION_REQUIRED,
          "a count needs mark, asOf, overwrite or a tag to match, so that it cannot erase later changes");
    }
    this.count = count;
    if (count instanceof Count.AsOf asOf) {
      this.point = Check.time("asOf", asOf.time());
    } else {
      this.point =
          count instanceof Count.AtMark atMark
              ? Check.range("mark", atMark.mark(), -Marks.LARGEST, Marks.LARGEST)
              : 0;
    }
  }

  @Override
  public Done<Item> decide(Txn txn) {
    ItemState whole = current(txn);
    String place = Locations.meant(txn, key, whole, location);
    Key shelf = Locations.shelf(key, whole, place);
    ItemState item = ItemState.require(txn, shelf);
    long now = txn.now();
    long offset =
        Marks.offset(item, basis(), basis().isEmpty() ? item.version() : point, count.onHand());
    if (offset == item.markOffset()) {
      return Done.unchanged(view(txn, whole));
    }
    long markThen = item.mark();
    long countedAt = now;
    long aheadAt = believed(item.aheadAt(), now);
    if (count instanceof Count.AtMark) {
      markThen = ownMark(item);
    } else if (count instanceof Count.AsOf) {
      markThen = markAsOf(txn, shelf, item);
      if (point <= now) {
        countedAt = point + 1;
      } else {
        // It is taken as of now. Its own time is kept, since a repeat may come after that has
        // passed.
        countedAt = Math.max(now, aheadAt + 1);
        aheadAt = point;
      }
    }
    long onHand = Check.total("onHand", Math.max(0, count.onHand() + item.mark() - markThen));
    ItemState counted =
        item.counted(offset, Math.max(countedAt, believed(item.countedAt(), now)), aheadAt);
    Movement movement = Movement.ofShelf(Movement.Type.COUNTED, onHand - item.onHand(), null);
    if (!whole.hasLocations()) {
      return Done.changed(change(txn, item, counted, movement));
    }
    txn.put(shelf, counted);
    return Done.changed(change(txn, whole, whole, movement.at(place)));
  }

  @Override
  Collection<String> named() {
    return location == null ? List.of() : List.of(location);
  }

  /** Returns a stored time, or 0 if only a wrong clock can have given it. */
  private static long believed(long time, long now) {
    return time > now + SKEW_MILLIS + 1 ? 0 : time;
  }

  private long ownMark(ItemState item) {
    long mark = point - item.markOffset();
    if (mark < item.lowestMark() || mark > item.highestMark()) {
      throw stale("has been counted or created since the mark " + point + ", or never had it");
    }
    return mark;
  }

  private long markAsOf(Txn txn, Key shelf, ItemState item) {
    long now = txn.now();
    if (point > now + SKEW_MILLIS) {
      throw Refusal.invalid("asOf", "is in the future");
    }
    long aheadAt = believed(item.aheadAt(), now);
    if (aheadAt != 0 && (point == aheadAt || (now < point && point < aheadAt))) {
      throw stale("has a count as of " + Instant.ofEpochMilli(aheadAt) + " already");
    }
    long countedAt = believed(item.countedAt(), now);
    Setback setback = item.setback();
    if (countedAt != item.countedAt() && setback != null) {
      // The last count has a wrong time, but it came before the setback.
      countedAt = setback.at();
    }
    if (point < countedAt) {
      throw stale(
          "takes no count from before "
              + Instant.ofEpochMilli(countedAt)
              + ", when it was last counted or created, or the clock was corrected");
    }
    // A clock that stays back was perhaps only corrected, unless the count's own time is ahead too.
    long reached = Setback.isAhead(point, now) ? txn.clock().latest() : now;
    if (point < item.movedBy() && item.movedBy() <= reached) {
      throw misdated();
    }
    if (Setback.isAhead(item.movedAt(), now)) {
      if (Setback.isAhead(now, point)) {
        throw misdated();
      }
      return item.mark();
    }
    return point >= now
        ? item.mark()
        : Marks.at(txn, shelf, item, point)
            .orElseThrow(() -> stale("was created after this count"));
  }

  private Refusal misdated() {
    return stale(
        "moved while the clock was wrong, perhaps after this count: count it again, by its mark or"
            + " as of now");
  }

  private Refusal stale(String why) {
    return new Refusal(
        Code.STALE_COUNT, (location == null ? key : Locations.key(key, location)) + " " + why);
  }

  private String basis() {
    return count instanceof Count.AtMark ? "mark" : count instanceof Count.AsOf ? "asOf" : "";
  }

  @Override
  public String name() {
    return "countItem";
  }

  @Override
  public List<?> meaning() {
    return Command.withOptions(List.of(sku, ifMatch, count.onHand(), basis(), point), location);
  }

  @Override
  public List<?> parts() {
    return namesOfMeaning("sku", "ifMatch", "onHand", "kind of count", "mark or time", "location");
  }
}
