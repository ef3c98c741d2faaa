package dev.dibs.internal.stock;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.dibs.Location;
import dev.dibs.internal.JsonWritten;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The units of a claim that come from one place.
 *
 * @param location null if the item had no locations, which is as good as {@code default}
 * @param ticket its number among the {@link Backorders}, or 0
 * @param queued how many of its open units are under that ticket
 */
public record Source(
    @Nullable String location,
    long quantity,
    long shipped,
    long refunded,
    long returned,
    long ticket,
    long queued)
    implements JsonWritten {

  static Source emptyAt(@Nullable String location) {
    return new Source(location, 0, 0, 0, 0, 0, 0);
  }

  String place() {
    return location == null ? Location.DEFAULT : location;
  }

  /** Returns how many units are still promised. */
  long open() {
    return quantity - shipped - refunded;
  }

  /** Returns how many shipped units have not come back. */
  long out() {
    return shipped - returned;
  }

  Source plus(long moreQuantity, long moreShipped, long moreRefunded, long moreReturned) {
    return new Source(
        location,
        quantity + moreQuantity,
        shipped + moreShipped,
        refunded + moreRefunded,
        returned + moreReturned,
        ticket,
        queued);
  }

  Source pending() {
    return new Source(location, open(), 0, 0, 0, ticket, queued);
  }

  Source withoutPending() {
    return new Source(location, shipped + refunded, shipped, refunded, returned, 0, 0);
  }

  Source named() {
    return new Source(place(), quantity, shipped, refunded, returned, ticket, queued);
  }

  Source withTicket(long number, long units) {
    return new Source(location, quantity, shipped, refunded, returned, number, units);
  }

  @Override
  public void write(JsonGenerator json) throws IOException {
    json.writeStartObject();
    JsonWritten.optional(json, "location", location);
    json.writeNumberField("quantity", quantity);
    JsonWritten.optional(json, "shipped", shipped);
    JsonWritten.optional(json, "refunded", refunded);
    JsonWritten.optional(json, "returned", returned);
    JsonWritten.optional(json, "ticket", ticket);
    JsonWritten.optional(json, "queued", queued);
    json.writeEndObject();
  }
}
