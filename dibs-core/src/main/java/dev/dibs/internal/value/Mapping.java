package dev.dibs.internal.value;

import static dev.dibs.InvalidValueException.invalid;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.deser.DeserializationProblemHandler;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.dibs.InvalidValueException;
import dev.dibs.Value;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns users' objects into values and back. */
public final class Mapping {
  static final JsonInclude.Value WITHOUT_NULLS =
      JsonInclude.Value.construct(Include.NON_NULL, Include.ALWAYS);
  static final JsonInclude.Value UNLESS_EMPTY =
      JsonInclude.Value.construct(Include.NON_EMPTY, null);
  static final JsonSetter.Value EMPTY_IF_ABSENT = JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY);
  static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .annotationIntrospector(new ToJackson3())
          .addModule(new JavaTimeModule())
          .addModule(
              new SimpleModule()
                  .addSerializer(new SetWriter())
                  .addDeserializer(ByteBuffer.class, new BufferReader()))
          .addHandler(new Untagger())
          .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
          .disable(SerializationFeature.WRITE_DURATIONS_AS_TIMESTAMPS)
          .enable(SerializationFeature.WRITE_DATES_WITH_ZONE_ID)
          .disable(DeserializationFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
          .defaultPropertyInclusion(WITHOUT_NULLS)
          // There is no empty set: the attribute is absent instead.
          .withConfigOverride(
              Set.class,
              set -> set.setIncludeAsProperty(UNLESS_EMPTY).setSetterInfo(EMPTY_IF_ABSENT))
          .build();

  private Mapping() {}

  public static Value toValue(@Nullable Object object) {
    if (object instanceof Value value) {
      return value;
    }
    if (object instanceof String text) {
      return new Value.Text(text);
    }
    if (object instanceof Long || object instanceof Integer) {
      return new Value.Decimal(((Number) object).longValue());
    }
    if (object == null) {
      return Value.Null.NULL;
    }
    try (var tokens = new TokenBuffer(MAPPER, false)) {
      MAPPER.writeValue(tokens, object);
      return ValueJson.read(tokens.asParserOnFirstToken(), 0);
    } catch (IOException e) {
      throw failure("cannot store a " + object.getClass().getName(), e);
    }
  }

  /** The value of an object that is to be a record's whole content. */
  public static Value.Document toDocument(Object object) {
    Value value = toValue(object);
    if (value instanceof Value.Document document) {
      return document;
    }
    throw invalid("a record's value must be an object, not a value of type " + value.type());
  }

  public static <T> T fromValue(Value value, Class<T> type) {
    @SuppressWarnings("unchecked") // A primitive type cannot cast its own box.
    T object = (T) fromValue(value, MAPPER.constructType(type));
    return object;
  }

  static Object fromValue(Value value, JavaType wanted) {
    Class<?> type = wanted.getRawClass();
    if (type.isInstance(value) && type != Object.class) {
      return value;
    }
    if (value instanceof Value.Null) {
      throw invalid("cannot read a null as " + type.getName());
    }
    try (var tokens = new TokenBuffer(MAPPER, false)) {
      ValueJson.write(value, tokens);
      return MAPPER.readValue(tokens.asParser(), wanted);
    } catch (IOException e) {
      throw failure("cannot read the value as " + type.getName(), e);
    }
  }

  private static InvalidValueException failure(String what, IOException e) {
    if (e.getCause() instanceof InvalidValueException cause) {
      return cause;
    }
    var failure = invalid(what + ": " + e.getMessage());
    failure.initCause(e);
    return failure;
  }

  /** A Java set is a set where DynamoDB has one for it, and else a list. */
  private static final class SetWriter extends JsonSerializer<Set<?>> {
    @Override
    @SuppressWarnings("unchecked")
    public Class<Set<?>> handledType() {
      return (Class<Set<?>>) (Class<?>) Set.class;
    }

    @Override
    public boolean isEmpty(SerializerProvider provider, Set<?> set) {
      return set.isEmpty();
    }

    @Override
    public void serialize(Set<?> set, JsonGenerator json, SerializerProvider provider)
        throws IOException {
      List<Value> members = set.stream().map(Mapping::toValue).toList();
      boolean uniform =
          !members.isEmpty()
              && members.stream().allMatch(m -> Scalars.comparable(members.get(0), m));
      // Sorted, because a set's order differs between runs and a retry must mean the same.
      ValueJson.write(
          uniform
              ? new Value.SetOf(members)
              : new Value.Array(
                  members.stream().sorted(Comparator.comparing(ValueJson::text)).toList()),
          json);
    }
  }

  private static final class BufferReader extends JsonDeserializer<ByteBuffer> {
    @Override
    public ByteBuffer deserialize(JsonParser json, DeserializationContext context)
        throws IOException {
      return ByteBuffer.wrap(context.readValue(json, byte[].class));
    }
  }

  /** Reads what is inside a set's or binary's wrapper, where a collection or an array is wanted. */
  private static final class Untagger extends DeserializationProblemHandler {
    @Override
    public Object handleUnexpectedToken(
        DeserializationContext context,
        JavaType wanted,
        JsonToken token,
        JsonParser json,
        String message)
        throws IOException {
      if (token != JsonToken.START_OBJECT
          || !wanted.isContainerType()
          || !ValueJson.isTag(json.nextFieldName())) {
        return NOT_HANDLED;
      }
      json.nextToken();
      Object content = context.readValue(json, wanted);
      json.nextToken();
      return content;
    }
  }
}
