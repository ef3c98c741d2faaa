package dev.dibs.internal.requests;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.dibs.Code;
import dev.dibs.Reason;
import dev.dibs.internal.input.Refusal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * How a field's value is read and written, with no conversions: {@code "5"} and {@code 1.5} are not
 * quantities. A reader refuses without a field's name, and each enclosing reader adds its part of
 * the path.
 *
 * @param schema the JSON Schema of what it accepts
 * @param parser reads it from a path, a query or a header
 * @param writer turns it into what Jackson writes as that schema says
 */
public record Type<T>(
    Map<String, Object> schema,
    Reader<T> reader,
    Function<String, T> parser,
    Function<T, Object> writer) {
  /** Reads the value at the parser's current token. */
  public interface Reader<T> {
    T read(JsonParser json) throws IOException;
  }

  private static final int QUOTED_CHARS = 100;

  /** A type that only JSON can hold, and that Jackson writes as it is. */
  public static <T> Type<T> of(Map<String, Object> schema, Reader<T> reader) {
    return new Type<>(
        schema,
        reader,
        text -> {
          throw Refusal.invalid("", "belongs in the body");
        },
        value -> value);
  }

  /** Returns a schema that refers to one of the OpenAPI document's own. */
  public static Map<String, Object> reference(String name) {
    return Map.of("$ref", "#/components/schemas/" + name);
  }

  /** Returns the type of an object that has these under any names. */
  Type<Map<String, T>> byName() {
    return of(Map.of("type", "object", "additionalProperties", schema), this::readByName);
  }

  private Map<String, T> readByName(JsonParser json) throws IOException {
    expect(json.currentToken() == JsonToken.START_OBJECT, "a JSON object");
    Map<String, T> values = new HashMap<>();
    for (String name; (name = json.nextFieldName()) != null; ) {
      try {
        json.nextToken();
        expect(values.put(name, reader.read(json)) == null, "given only once");
      } catch (Refusal refusal) {
        throw within(quote(name), refusal);
      }
    }
    return values;
  }

  /** Returns the type of an array of at most {@code most} of these. A query repeats its name. */
  public Type<List<T>> list(int most) {
    return new Type<>(
        Map.of("type", "array", "items", schema, "maxItems", most),
        json -> readList(json, most),
        text -> new ArrayList<>(List.of(parser.apply(text))),
        values -> values);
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

  /** Shortens a caller's text for a message. */
  static String quote(String text) {
    return text.isEmpty() ? "\"\"" : text.substring(0, Math.min(text.length(), QUOTED_CHARS));
  }
}
