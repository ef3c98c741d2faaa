package dev.dibs.internal.supply;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import java.io.IOException;

/** Reads a claim, whose supply shows only in the name of its detail's field. */
final class ClaimReader extends JsonDeserializer<Claim> {
  @Override
  public Claim deserialize(JsonParser json, DeserializationContext context) throws IOException {
    String name = null;
    long incarnation = 0;
    long quantity = 0;
    long shipped = 0;
    long refunded = 0;
    long returned = 0;
    String allowance = null;
    Claim.Detail detail = null;
    for (String field; (field = json.nextFieldName()) != null; ) {
      if (json.nextToken() == JsonToken.VALUE_NULL) {
        continue;
      }
      switch (field) {
        case "name" -> name = json.getText();
        case "incarnation" -> incarnation = json.getLongValue();
        case "quantity" -> quantity = json.getLongValue();
        case "shipped" -> shipped = json.getLongValue();
        case "refunded" -> refunded = json.getLongValue();
        case "returned" -> returned = json.getLongValue();
        case "allowance" -> allowance = json.getText();
        default -> {
          Class<? extends Claim.Detail> type = Supplies.detailIn(field);
          if (type == null) {
            throw UnrecognizedPropertyException.from(json, Claim.class, field, null);
          }
          detail = context.readValue(json, type);
        }
      }
    }
    if (name == null) {
      return context.reportInputMismatch(this, "a line of an order has no name");
    }
    return new Claim(
        name,
        incarnation,
        quantity,
        shipped,
        refunded,
        returned,
        allowance,
        detail == null ? Supplies.impliedDetail() : detail);
  }
}
