package dev.dibs.internal.calendars;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.dibs.internal.JsonWritten;
import dev.dibs.internal.supply.OrderStep;
import java.io.IOException;

/** The units over a span that a step of an order took, freed, or bought, shipped or wrote off. */
record CalendarReport(String calendar, Interval span, long taken, long freed, long used)
    implements OrderStep.Report {
  @Override
  public void write(JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("calendar", calendar);
    span.writeFields(json);
    JsonWritten.optional(json, "taken", taken);
    JsonWritten.optional(json, "freed", freed);
    JsonWritten.optional(json, "used", used);
    json.writeEndObject();
  }
}
