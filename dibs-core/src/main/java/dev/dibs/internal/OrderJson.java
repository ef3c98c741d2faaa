package dev.dibs.internal;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.util.NameTransformer;
import dev.dibs.Order;
import java.io.IOException;
import java.time.Instant;

/** Writes the answer to every checkout as reflection would, only faster. */
final class OrderJson extends JsonSerializer<Order> {
  /** The writer's attribute that, if it is set, stands in for every buyer. */
  static final String BUYER_STAND_IN = "buyer";

  private record Formatted(Instant time, String text) {}

  /** The orders of one commit share their time. */
  private volatile Formatted last = new Formatted(Instant.EPOCH, Instant.EPOCH.toString());

  @Override
  public void serialize(Order order, JsonGenerator json, SerializerProvider serializers)
      throws IOException {
    json.writeStartObject();
    writeFields(order, json, serializers);
    json.writeEndObject();
  }

  @Override
  public JsonSerializer<Order> unwrappingSerializer(NameTransformer unused) {
    return new JsonSerializer<>() {
      @Override
      public void serialize(Order order, JsonGenerator json, SerializerProvider serializers)
          throws IOException {
        writeFields(order, json, serializers);
      }

      @Override
      public boolean isUnwrappingSerializer() {
        return true;
      }
    };
  }

  private void writeFields(Order order, JsonGenerator json, SerializerProvider serializers)
      throws IOException {
    json.writeStringField("id", order.id());
    json.writeStringField("state", order.state().id());
    if (order.buyer() != null) {
      json.writeStringField(
          "buyer",
          serializers.getAttribute(BUYER_STAND_IN) instanceof String other ? other : order.buyer());
    }
    json.writeArrayFieldStart("lines");
    for (Order.Part part : order.lines()) {
      if (part instanceof Order.ItemPart item) {
        write(item, json, serializers);
      } else {
        serializers.defaultSerializeValue(part, json);
      }
    }
    json.writeEndArray();
    json.writeStringField("placedAt", format(order.placedAt()));
    Instant expiresAt = order.expiresAt();
    JsonWritten.optional(json, "expiresAt", expiresAt == null ? null : expiresAt.toString());
    json.writeNumberField("version", order.version());
    json.writeStringField("etag", order.etag());
    if (!order.metadata().isEmpty()) {
      serializers.defaultSerializeField("metadata", order.metadata(), json);
    }
    Long ahead = order.ahead();
    if (ahead != null) {
      json.writeNumberField("ahead", ahead);
    }
  }

  private static void write(Order.ItemPart item, JsonGenerator json, SerializerProvider serializers)
      throws IOException {
    json.writeStartObject();
    json.writeStringField("sku", item.sku());
    json.writeNumberField("quantity", item.quantity());
    json.writeNumberField("shipped", item.shipped());
    json.writeNumberField("refunded", item.refunded());
    json.writeNumberField("returned", item.returned());
    json.writeNumberField("backordered", item.backordered());
    if (!item.from().isEmpty()) {
      serializers.defaultSerializeField("from", item.from(), json);
    }
    json.writeEndObject();
  }

  private String format(Instant time) {
    Formatted formatted = last;
    if (!formatted.time.equals(time)) {
      formatted = new Formatted(time, time.toString());
      last = formatted;
    }
    return formatted.text;
  }
}
