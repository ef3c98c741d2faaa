package dev.dibs.server.api;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonMappingException;
import dev.dibs.Code;
import dev.dibs.InvalidValueException;
import dev.dibs.Reason;
import dev.dibs.Value;
import dev.dibs.internal.Json;
import dev.dibs.internal.input.Refusal;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * How a field's JSON is read, with no conversions: {@code "5"} and {@code 1.5} are not quantities.
 * A reader refuses without a field's name, and each enclosing reader adds its part of the path.
 *
 * @param schema the JSON Schema of what it accepts
 */
record Type<T>(Map<String, Object> schema, Reader<T> reader) {
  /** Reads the value at the parser's current token. */
  interface Reader<T> {
    T read(JsonParser json) throws IOException;
  }

  static final Type<String> TEXT = new Type<>(Map.of("type", "string"), Type::text);
  static final Type<Long> WHOLE = new Type<>(Map.of("type", "integer"), Type::whole);
  static final Type<Boolean> FLAG = new Type<>(Map.of("type", "boolean"), Type::flag);
  static final Type<Duration> SECONDS = new Type<>(Map.of("type", "number"), Type::seconds);
  static final Type<Instant> TIME =
      new Type<>(Map.of("type", "string", "format", "date-time"), Type::time);
  static final Type<Value> VALUE = new Type<>(Map.of(), json -> value(json, Value.class));
  static final Type<Value.Document> DOCUMENT = new Type<>(Map.of("type", "object"), Type::document);

  /** Returns the type of an object that has these under any names. */
  Type<Map<String, T>> byName() {
    return new Type<>(Map.of("type", "object", "additionalProperties", schema), this::readByName);
  }

  private Map<String, T> readByName(JsonParser json) throws IOException {
    expect(json.currentToken() == JsonToken.START_OBJECT, "a JSON object");
    Map<String, T> values = new HashMap<>();
    for (String name; (name = json.nextFieldName()) != null; ) {
      try {
        json.nextToken();
        expect(values.put(name, reader.read(json)) == null, "given only once");
      } catch (Refusal refusal) {
        throw within(Arguments.quote(name), refusal);
      }
    }
    return values;
  }

  /** Returns the type of an array of at most {@code most} of these. */
  Type<List<T>> list(int most) {
    return new Type<>(
        Map.of("type", "array", "items", schema, "maxItems", most), json -> readList(json, most));
  }

  private List<T> readList(JsonParser json, int most) throws IOException {
    expect(json.currentToken() == JsonToken.START_ARRAY, "an array");
    List<T> values = new ArrayList<>();
    while (json.nextToken() != JsonToken.END_ARRAY) {
      if (values.size() == most) {
        throw new Refusal(Code.TOO_LARGE, "at most " + most + " entries");
      }
      try {
        values.add(reader.read(json));
      } catch (Refusal refusal) {
        throw within("[" + values.size() + "]", refusal);
      }
    }
    return values;
  }

  /** Returns the refusal as seen from outside the field or index in which it arose. */
  static Refusal within(String name, Refusal refusal) {
    if (refusal.reason() instanceof Reason.Invalid invalid) {
      String inner = invalid.field();
      String dot = inner.isEmpty() || inner.startsWith("[") ? "" : ".";
      return Refusal.invalid(name + dot + inner, invalid.problem());
    }
    return new Refusal(refusal.reason().code(), name + ": " + refusal.reason().message());
  }

  static void expect(boolean met, String what) {
    if (!met) {
      throw Refusal.invalid("", "must be " + what);
    }
  }

  private static String text(JsonParser json) throws IOException {
    expect(json.currentToken() == JsonToken.VALUE_STRING, "a string");
    return json.getText();
  }

  private static Long whole(JsonParser json) throws IOException {
    expect(json.currentToken() == JsonToken.VALUE_NUMBER_INT, "a whole number");
    expect(json.getNumberType() != JsonParser.NumberType.BIG_INTEGER, "closer to 0");
    return json.getLongValue();
  }

  private static Boolean flag(JsonParser json) throws IOException {
    expect(json.currentToken().isBoolean(), "true or false");
    return json.getBooleanValue();
  }

  private static Duration seconds(JsonParser json) throws IOException {
    expect(json.currentToken().isNumeric(), "a number of seconds");
    return Duration.ofMillis(Math.round(json.getDoubleValue() * 1_000));
  }

  private static Value.Document document(JsonParser json) throws IOException {
    expect(json.currentToken() == JsonToken.START_OBJECT, "a JSON object");
    return value(json, Value.Document.class);
  }

  private static <V extends Value> V value(JsonParser json, Class<V> type) throws IOException {
    try {
      return Json.MAPPER.readValue(json, type);
    } catch (JsonMappingException e) {
      if (e.getCause() instanceof InvalidValueException invalid) {
        throw invalid.isTooLarge()
            ? new Refusal(Code.TOO_LARGE, e.getOriginalMessage())
            : Refusal.invalid("", "is invalid: " + e.getOriginalMessage());
      }
      throw e;
    }
  }

  private static Instant time(JsonParser json) throws IOException {
    try {
      return OffsetDateTime.parse(json.getText()).toInstant();
    } catch (DateTimeParseException e) {
      throw Refusal.invalid("", "must be an RFC 3339 time, such as 2030-01-31T09:00:00Z");
    }
  }
}
