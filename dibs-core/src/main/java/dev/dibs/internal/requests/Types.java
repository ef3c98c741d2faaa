package dev.dibs.internal.requests;

import static dev.dibs.internal.requests.Type.expect;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonMappingException;
import dev.dibs.Code;
import dev.dibs.InvalidValueException;
import dev.dibs.Line;
import dev.dibs.Moment;
import dev.dibs.Value;
import dev.dibs.internal.Json;
import dev.dibs.internal.input.Check;
import dev.dibs.internal.input.Limits;
import dev.dibs.internal.input.Refusal;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@link Type} of each Java type that a request may hold. */
public final class Types {
  public static final Type<String> TEXT =
      new Type<>(Map.of("type", "string"), Types::text, text -> text, text -> text);
  public static final Type<Long> WHOLE =
      new Type<>(Map.of("type", "integer", "format", "int64"), Types::whole, Types::whole, n -> n);
  public static final Type<Boolean> FLAG =
      new Type<>(Map.of("type", "boolean"), Types::flag, Types::flag, flag -> flag);
  public static final Type<Instant> TIME =
      new Type<>(
          Map.of("type", "string", "format", "date-time"),
          json -> time(json.getText()),
          Types::time,
          Instant::toString);
  static final Type<Moment> MOMENT =
      new Type<>(
          Map.of("type", "string", "description", "A date, or an RFC 3339 time to the minute"),
          json -> moment(text(json)),
          Types::moment,
          Moment::toString);
  public static final Type<Value.Document> DOCUMENT =
      Type.of(Map.of("type", "object"), Types::document);

  private static final Type<Duration> SECONDS =
      new Type<>(
          Map.of("type", "number"),
          Types::seconds,
          Types::seconds,
          duration -> BigDecimal.valueOf(duration.toMillis(), 3));

  private static final Map<String, Type<?>> BY_JAVA_TYPE =
      Map.ofEntries(
          entry(TEXT, String.class),
          entry(WHOLE, long.class),
          entry(WHOLE, Long.class),
          entry(FLAG, boolean.class),
          entry(FLAG, Boolean.class),
          entry(TIME, Instant.class),
          entry(MOMENT, Moment.class),
          entry(SECONDS, Duration.class),
          entry(DOCUMENT, Value.Document.class),
          entry(TEXT.list(Limits.POOL_UNITS_A_CALL), List.class, String.class),
          entry(Lines.type().list(Limits.ORDER_LINES + Limits.ORDER_UNITS), List.class, Line.class),
          entry(TEXT.byName(), Map.class, String.class, String.class),
          entry(
              Type.of(Map.of(), json -> value(json, Value.class)).byName(),
              Map.class,
              String.class,
              Value.class));

  private Types() {}

  private static Map.Entry<String, Type<?>> entry(Type<?> type, Class<?> raw, Class<?>... of) {
    List<String> names = Stream.of(of).map(Class::getTypeName).toList();
    return Map.entry(
        raw.getTypeName() + (names.isEmpty() ? "" : "<" + String.join(", ", names) + ">"), type);
  }

  /** Returns the type of one field that holds this Java type, or null if there is none. */
  public static @Nullable Type<?> of(java.lang.reflect.Type type) {
    return type instanceof Class<?> choices && choices.isEnum()
        ? oneOf(choices.getEnumConstants())
        : BY_JAVA_TYPE.get(type.getTypeName());
  }

  private static Type<Object> oneOf(Object[] constants) {
    Function<Object, String> word = choice -> ((Enum<?>) choice).name().toLowerCase(Locale.ROOT);
    List<String> words = Stream.of(constants).map(word).toList();
    Function<String, Object> parser =
        text -> {
          expect(words.contains(text), String.join(" or ", words));
          return constants[words.indexOf(text)];
        };
    return new Type<>(
        Map.of("type", "string", "enum", words),
        json -> parser.apply(text(json)),
        parser,
        word::apply);
  }

  private static String text(JsonParser json) throws IOException {
    expect(json.currentToken() == JsonToken.VALUE_STRING, "a string");
    return json.getText();
  }

  private static Long whole(JsonParser json) throws IOException {
    if (json.currentToken() == JsonToken.VALUE_NUMBER_FLOAT && json.getDoubleValue() % 1 != 0) {
      throw Refusal.invalid("", "must be a whole number: " + Check.SMALLER_UNIT);
    }
    expect(json.currentToken() == JsonToken.VALUE_NUMBER_INT, "a whole number");
    expect(json.getNumberType() != JsonParser.NumberType.BIG_INTEGER, "closer to 0");
    return json.getLongValue();
  }

  private static Long whole(String text) {
    try {
      return Long.valueOf(text);
    } catch (NumberFormatException e) {
      throw Refusal.invalid("", "must be a whole number");
    }
  }

  private static Boolean flag(JsonParser json) throws IOException {
    expect(json.currentToken().isBoolean(), "true or false");
    return json.getBooleanValue();
  }

  private static Boolean flag(String text) {
    expect(text.equals("true") || text.equals("false"), "true or false");
    return text.equals("true");
  }

  private static Duration seconds(JsonParser json) throws IOException {
    expect(json.currentToken().isNumeric(), "a number of seconds");
    return seconds(json.getDoubleValue());
  }

  private static Duration seconds(String text) {
    expect(text.matches("-?[0-9]+(\\.[0-9]+)?"), "a number of seconds");
    return seconds(Double.parseDouble(text));
  }

  private static Duration seconds(double seconds) {
    return Duration.ofMillis(Math.round(seconds * 1_000));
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

  private static Moment moment(String text) {
    try {
      return Moment.parse(text);
    } catch (DateTimeParseException e) {
      throw Refusal.invalid(
          "", "must be a date or a time with its zone, such as 2030-01-31 or 2030-01-31T09:00:00Z");
    }
  }

  private static Instant time(String text) {
    try {
      return OffsetDateTime.parse(text).toInstant();
    } catch (DateTimeParseException e) {
      throw Refusal.invalid("", "must be an RFC 3339 time, such as 2030-01-31T09:00:00Z");
    }
  }
}
