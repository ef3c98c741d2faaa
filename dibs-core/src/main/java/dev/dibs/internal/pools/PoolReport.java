package dev.dibs.internal.pools;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.dibs.internal.JsonWritten;
import dev.dibs.internal.supply.OrderStep;
import java.io.IOException;
import java.util.List;

/** The units that a step of an order took from a pool, freed, or bought, shipped or wrote off. */
record PoolReport(String pool, List<String> taken, List<String> freed, List<String> used)
    implements OrderStep.Report {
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
