package dev.dibs.internal.stock;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.dibs.Event;
import dev.dibs.internal.JsonWritten;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.supply.OrderStep;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * How far a step of an order moved each of an item's totals.
 *
 * @param change null when a note will carry the movement to the item later
 */
record ItemReport(String sku, Movement movement, @Nullable StockChange change)
    implements OrderStep.Report {

  @Override
  public void announce(Txn txn, Event.Cause cause) {
    if (change != null) {
      change.announceThresholds(txn, cause);
    }
  }

  @Override
  public void write(JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("sku", sku);
    JsonWritten.optional(json, "onHand", movement.onHand());
    JsonWritten.optional(json, "held", movement.held());
    JsonWritten.optional(json, "committed", movement.committed());
    JsonWritten.optional(json, "sold", movement.sold());
    if (!movement.parts().isEmpty()) {
      json.writePOJOField("locations", movement.deltas());
    }
    json.writeEndObject();
  }
}
