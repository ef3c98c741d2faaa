package dev.dibs.internal.value;

import dev.dibs.InvalidValueException;
import dev.dibs.Value;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.jsontype.TypeDeserializer;
import tools.jackson.databind.jsontype.TypeSerializer;
import tools.jackson.databind.type.TypeFactory;

/** Lets Jackson 3 hand a type over to {@link Mapping}, so that its rules are written once. */
public final class ToJackson2 {
  private ToJackson2() {}

  /** Writes an object as its value. */
  public static final class Writer extends ValueSerializer<Object> {
    @Override
    public void serialize(Object object, JsonGenerator json, SerializationContext unused) {
      Jackson3Tokens.write(Mapping.toValue(object), json);
    }

    @Override
    public void serializeWithType(
        Object object, JsonGenerator json, SerializationContext unused, TypeSerializer types) {
      serialize(object, json, unused);
    }

    @Override
    public boolean isEmpty(SerializationContext unused, Object object) {
      return object instanceof Set<?> set && set.isEmpty();
    }
  }

  /** Reads a value as the type that is wanted. */
  public static final class Reader extends ValueDeserializer<Object> {
    private final JavaType wanted;

    public Reader() {
      this(TypeFactory.unknownType());
    }

    private Reader(JavaType wanted) {
      this.wanted = wanted;
    }

    @Override
    public Reader createContextual(DeserializationContext context, BeanProperty property) {
      return new Reader(context.getContextualType());
    }

    @Override
    public Object deserialize(JsonParser json, DeserializationContext unused) {
      try {
        return Mapping.fromValue(Jackson3Tokens.read(json), translate(wanted));
      } catch (InvalidValueException e) {
        throw DatabindException.from(json, e.getMessage(), e);
      }
    }

    @Override
    public Object deserializeWithType(
        JsonParser json, DeserializationContext unused, TypeDeserializer types) {
      return deserialize(json, unused);
    }

    @Override
    public @Nullable Object getNullValue(DeserializationContext unused) {
      return wanted.getRawClass().isInstance(Value.Null.NULL) ? Value.Null.NULL : null;
    }

    @Override
    public @Nullable Object getAbsentValue(DeserializationContext unused) {
      return null;
    }

    @Override
    public @Nullable Object getEmptyValue(DeserializationContext context) {
      return wanted.isCollectionLikeType()
          ? Mapping.fromValue(Value.listOf(), translate(wanted))
          : getNullValue(context);
    }

    private static com.fasterxml.jackson.databind.JavaType translate(JavaType type) {
      var types = Mapping.MAPPER.getTypeFactory();
      return type.isArrayType()
          ? types.constructArrayType(translate(type.getContentType()))
          : types.constructParametricType(
              type.getRawClass(),
              type.getBindings().getTypeParameters().stream()
                  .map(Reader::translate)
                  .toArray(com.fasterxml.jackson.databind.JavaType[]::new));
    }
  }
}
