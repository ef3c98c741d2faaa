package dev.dibs.internal.stock;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.dibs.HistoryEntry;
import dev.dibs.internal.JsonWritten;
import dev.dibs.store.Entity;
import dev.dibs.store.Key;
import dev.dibs.store.Kind;
import dev.dibs.store.Range;
import java.io.IOException;
import java.time.Instant;
import java.util.List;

/**
 * The changes that one commit made to one item, each a version after the one before.
 *
 * @param previousAt the time of the page before, which proves that a range read missed none
 * @param markBefore the item's mark before the first change
 */
public record HistoryPage(
    long incarnation,
    long firstVersion,
    long at,
    long previousAt,
    long markBefore,
    List<Movement> movements)
    implements Entity, JsonWritten {

  /** A page has from one line to thousands. */
  static final int MOST_A_SCAN = 128;

  /** Returns the page's key, which sorts an item's pages by time and then by version. */
  Key key(String sku) {
    return Key.of(Kind.HISTORY, sku, sortable(at) + sortable(incarnation) + sortable(firstVersion));
  }

  /** Returns a key before all pages written from {@code time} on, and after the others. */
  static Key keyBefore(String sku, long time) {
    return Key.of(Kind.HISTORY, sku, sortable(time));
  }

  static Range range(String sku, boolean newestFirst) {
    return new Range.Prefixed(Kind.HISTORY, sku + Key.SEPARATOR, null, newestFirst);
  }

  /** Writes a number after a letter for its length, so that text order is number order. */
  private static String sortable(long number) {
    String digits = Long.toHexString(number);
    return (char) ('f' + digits.length()) + digits;
  }

  HistoryEntry view(int index) {
    Movement movement = movements.get(index);
    return new HistoryEntry(
        firstVersion + index,
        Instant.ofEpochMilli(at),
        movement.type().id(),
        movement.orderId(),
        movement.reason(),
        movement.onHand(),
        movement.held(),
        movement.committed(),
        movement.sold());
  }

  @Override
  public int weight() {
    return 160 + movements.stream().mapToInt(StockChange::weight).sum();
  }

  @Override
  public boolean worthCaching() {
    return false;
  }

  @Override
  public void write(JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeNumberField("incarnation", incarnation);
    json.writeNumberField("firstVersion", firstVersion);
    json.writeNumberField("at", at);
    json.writeNumberField("previousAt", previousAt);
    json.writeNumberField("markBefore", markBefore);
    json.writeArrayFieldStart("movements");
    for (Movement movement : movements) {
      movement.write(json);
    }
    json.writeEndArray();
    json.writeEndObject();
  }
}
