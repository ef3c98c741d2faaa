package dev.dibs.internal.pools;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.dibs.Event;
import dev.dibs.internal.JsonWritten;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.supply.OrderStep;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The units that a step of an order took from a pool, freed, or bought, shipped or wrote off.
 *
 * @param after the pool, if the step has moved its count
 */
record PoolReport(
    String pool,
    List<String> taken,
    List<String> freed,
    List<String> used,
    @Nullable PoolState after)
    implements OrderStep.Report {
  /** The report of a step that takes and frees nothing. */
  static PoolReport using(String pool, List<String> used) {
    return new PoolReport(pool, List.of(), List.of(), used, null);
  }

  @Override
  public void announce(Txn txn, Event.Cause cause) {
    if (after != null) {
      PoolEvents.announce(txn, pool, after.available() + taken.size() - freed.size(), after, cause);
    }
  }

  @Override
  public void write(JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("pool", pool);
    JsonWritten.optional(json, "taken", taken);
    JsonWritten.optional(json, "freed", freed);
    JsonWritten.optional(json, "used", used);
    json.writeEndObject();
  }
}
