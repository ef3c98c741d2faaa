package dev.dibs.internal.requests;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.SerializerProvider;
import dev.dibs.internal.input.Refusal;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values of one request's fields, wherever they travel: in a path, a query or a body. */
public final class Arguments {
  /** Stands for a null that was sent, which puts a setting back to its default. */
  private static final Object NULL = new Object();

  private final @Nullable Object[] values;

  Arguments(int slots) {
    this.values = new Object[slots];
  }

  /** Reads the object at the parser's current token, which may have the {@code allowed} fields. */
  public void read(JsonParser json, Fields allowed) throws IOException {
    Type.expect(json.currentToken() == JsonToken.START_OBJECT, "a JSON object");
    readRest(json, allowed);
  }

  /** Reads on to the end of the object that the parser is in. */
  void readRest(JsonParser json, Fields allowed) throws IOException {
    for (String name; (name = json.nextFieldName()) != null; ) {
      Field<?> field = allowed.named(name);
      Object value;
      try {
        value = json.nextToken() == JsonToken.VALUE_NULL ? null : field.type().reader().read(json);
      } catch (Refusal refusal) {
        throw Type.within(name, refusal);
      }
      put(field, value);
    }
  }

  /** Takes a field, or one more entry of a list, from a path, a query or a header. */
  @SuppressWarnings("unchecked") // One parser made both lists.
  public void putText(Field<?> field, @Nullable String text) {
    if (text == null) {
      return;
    }
    Object value;
    try {
      value = field.type().parser().apply(text);
    } catch (Refusal refusal) {
      throw Type.within(field.name(), refusal);
    }
    if (value instanceof List<?> more && values[field.slot()] instanceof List<?> earlier) {
      ((List<Object>) earlier).addAll(more);
    } else {
      put(field, value);
    }
  }

  void put(Field<?> field, @Nullable Object value) {
    if (has(field)) {
      throw Refusal.invalid(field.name(), "is given twice");
    }
    values[field.slot()] = value == null ? NULL : value;
  }

  /** Tells whether the field is there, even as null. */
  public boolean has(Field<?> field) {
    return values[field.slot()] != null;
  }

  @SuppressWarnings({"unchecked", "ReferenceEquality"}) // The field's own type has read the value.
  public <T> @Nullable T find(Field<T> field) {
    Object value = values[field.slot()];
    return value == NULL ? null : (T) value;
  }

  /** Returns a value, and refuses if there is none. */
  public <T> T get(Field<T> field) {
    T value = find(field);
    if (value == null) {
      throw Refusal.invalid(field.name(), "is required");
    }
    return value;
  }

  /** Returns a field's value as Jackson is to write it. Its text does for a path or a query. */
  public <T> @Nullable Object plain(Field<T> field) {
    T value = find(field);
    return value == null ? null : field.type().writer().apply(value);
  }

  /** Writes those of the fields that are there into the object that the generator is in. */
  public void write(List<Field<?>> fields, JsonGenerator json, SerializerProvider serializers)
      throws IOException {
    for (Field<?> field : fields) {
      if (has(field)) {
        serializers.defaultSerializeField(field.name(), plain(field), json);
      }
    }
  }
}
