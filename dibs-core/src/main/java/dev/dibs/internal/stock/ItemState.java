package dev.dibs.internal.stock;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.dibs.Item;
import dev.dibs.internal.JsonWritten;
import dev.dibs.internal.rules.IfMatch;
import dev.dibs.internal.rules.Txn;
import dev.dibs.store.Entity;
import dev.dibs.store.Key;
import dev.dibs.store.Kind;
import java.io.IOException;

/**
 * An item as it is stored.
 *
 * @param incarnation tells it from other items that have had its sku
 * @param changedAt the time of its last history page, which never steps back
 * @param countedAt the time that its last count spoke of, or 0
 * @param lowestMark with {@code highestMark}, the range that its mark has moved in
 */
public record ItemState(
    long incarnation,
    long version,
    long changedAt,
    long countedAt,
    long onHand,
    long held,
    long committed,
    long sold,
    long mark,
    long lowestMark,
    long highestMark,
    Terms terms)
    implements Entity, JsonWritten {

  /** Widens the range of marks to the present one. */
  public ItemState {
    lowestMark = Math.min(lowestMark, mark);
    highestMark = Math.max(highestMark, mark);
  }

  /** Returns the key of an item. */
  public static Key key(String sku) {
    return Key.of(Kind.ITEM, sku);
  }

  /** Returns the item at a key, or refuses. */
  public static ItemState require(Txn txn, Key key) {
    return txn.require(key, ItemState.class);
  }

  /** Returns how many units can be ordered. */
  public long available() {
    return Math.max(0, unpromised() - terms.safetyStock());
  }

  /** Returns how many promised units are missing. */
  public long shortfall() {
    return Math.max(0, -unpromised());
  }

  private long unpromised() {
    return onHand - held - committed + terms.backorderLimit();
  }

  String etag() {
    return IfMatch.etag(incarnation, version);
  }

  ItemState withTerms(Terms next) {
    return new ItemState(
        incarnation,
        version,
        changedAt,
        countedAt,
        onHand,
        held,
        committed,
        sold,
        mark,
        lowestMark,
        highestMark,
        next);
  }

  ItemState countedAt(long time) {
    return new ItemState(
        incarnation,
        version,
        changedAt,
        time,
        onHand,
        held,
        committed,
        sold,
        mark,
        lowestMark,
        highestMark,
        terms);
  }

  /** Returns the next version. */
  ItemState after(Movement movement, long now) {
    return new ItemState(
        incarnation,
        version + 1,
        Math.max(changedAt, now),
        countedAt,
        onHand + movement.onHand(),
        held + movement.held(),
        committed + movement.committed(),
        sold + movement.sold(),
        mark + movement.mark(),
        lowestMark,
        highestMark,
        terms);
  }

  /** Returns the view, given how many held units are confirmed by notes not yet settled. */
  Item view(String sku, long noted) {
    return new Item(
        sku,
        onHand,
        held - noted,
        committed + noted,
        sold + noted,
        available(),
        shortfall(),
        mark,
        version,
        etag(),
        terms.safetyStock(),
        terms.backorderLimit(),
        terms.lowStockAt(),
        terms.perBuyerLimit(),
        terms.limitGroup(),
        terms.paused(),
        terms.opensAt(),
        terms.closesAt());
  }

  @Override
  public int weight() {
    return 320 + terms.weight();
  }

  @Override
  public void write(JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeNumberField("incarnation", incarnation);
    json.writeNumberField("version", version);
    json.writeNumberField("changedAt", changedAt);
    JsonWritten.optional(json, "countedAt", countedAt);
    JsonWritten.optional(json, "onHand", onHand);
    JsonWritten.optional(json, "held", held);
    JsonWritten.optional(json, "committed", committed);
    JsonWritten.optional(json, "sold", sold);
    JsonWritten.optional(json, "mark", mark);
    JsonWritten.optional(json, "lowestMark", lowestMark);
    JsonWritten.optional(json, "highestMark", highestMark);
    if (terms.equals(Terms.DEFAULT)) {
      json.writeObjectFieldStart("terms");
      json.writeEndObject();
    } else {
      json.writePOJOField("terms", terms);
    }
    json.writeEndObject();
  }
}
