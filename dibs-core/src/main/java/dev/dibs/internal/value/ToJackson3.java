package dev.dibs.internal.value;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.jsontype.TypeDeserializer;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Has Jackson 2 hand over each class that is written for Jackson 3, which is only then loaded. */
@SuppressWarnings("serial")
final class ToJackson3 extends JacksonAnnotationIntrospector {
  private static boolean isHandedOver(Annotated annotated) {
    return annotated instanceof AnnotatedClass
        && Dialect.of(annotated.getRawType()) == Dialect.JACKSON_3;
  }

  @Override
  public @Nullable Object findSerializer(Annotated annotated) {
    return isHandedOver(annotated) ? new Writer() : super.findSerializer(annotated);
  }

  @Override
  public @Nullable Object findDeserializer(Annotated annotated) {
    return isHandedOver(annotated)
        ? new Reader(annotated.getType())
        : super.findDeserializer(annotated);
  }

  private static final class Writer extends JsonSerializer<Object> {
    @Override
    public void serialize(Object object, JsonGenerator json, SerializerProvider unused)
        throws IOException {
      ValueJson.write(Jackson3Mapping.toValue(object), json);
    }

    @Override
    public void serializeWithType(
        Object object, JsonGenerator json, SerializerProvider unused, TypeSerializer types)
        throws IOException {
      serialize(object, json, unused);
    }
  }

  private static final class Reader extends JsonDeserializer<Object> {
    private final JavaType type;

    Reader(JavaType type) {
      this.type = type;
    }

    @Override
    public Object deserialize(JsonParser json, DeserializationContext unused) throws IOException {
      return Jackson3Mapping.fromValue(ValueJson.read(json, 0), type);
    }

    @Override
    public Object deserializeWithType(
        JsonParser json, DeserializationContext unused, TypeDeserializer types) throws IOException {
      return deserialize(json, unused);
    }
  }
}
