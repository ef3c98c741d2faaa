package dev.dibs.internal.requests;

import dev.dibs.Paging;
import dev.dibs.Settings;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A record as the fields of its components. It looks at the class once, when it is made. */
final class RecordForm implements Form {
  private static final String SECONDS = "Seconds";

  private final Constructor<?> constructor;
  private final Method[] accessors;
  private final Form[] parts;

  /**
   * Adds the record's fields to {@code fields}.
   *
   * @param own the types of components that {@link Types} does not know, by name
   */
  RecordForm(Class<?> type, Map<String, Type<?>> own, List<Field<?>> fields) {
    List<RecordComponent> components = List.of(type.getRecordComponents());
    try {
      this.constructor =
          type.getDeclaredConstructor(
              components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new));
    } catch (NoSuchMethodException e) {
      throw new LinkageError("every record has a canonical constructor", e);
    }
    this.accessors = components.stream().map(RecordComponent::getAccessor).toArray(Method[]::new);
    // This also spares each call the check of its caller.
    constructor.setAccessible(true);
    AccessibleObject.setAccessible(accessors, true);
    this.parts = components.stream().map(part -> formOf(part, own, fields)).toArray(Form[]::new);
  }

  private static Form formOf(
      RecordComponent part, Map<String, Type<?>> own, List<Field<?>> fields) {
    String name = part.getName();
    Type<?> type = own.containsKey(name) ? own.get(name) : Types.of(part.getGenericType());
    if (type != null) {
      String unit = part.getType() == Duration.class && !name.endsWith(SECONDS) ? SECONDS : "";
      boolean required = !part.getAnnotatedType().isAnnotationPresent(Nullable.class);
      return new Single(Form.add(fields, name + unit, type, required));
    }
    if (part.getType() == Paging.class) {
      return new OfPaging(fields);
    }
    if (part.getType() == Settings.class) {
      return new SettingsForm(part.getAnnotation(SettingsFrom.class), fields);
    }
    if (!part.getType().isRecord()) {
      throw new IllegalArgumentException("Types has no way to read " + part);
    }
    return new RecordForm(part.getType(), own, fields);
  }

  @Override
  public Object read(Arguments in) {
    @Nullable Object[] values = new Object[parts.length];
    for (int i = 0; i < parts.length; i++) {
      values[i] = parts[i].read(in);
    }
    try {
      return constructor.newInstance(values);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot make a " + constructor.getName(), e);
    }
  }

  @Override
  public void write(Object value, Arguments out) {
    try {
      for (int i = 0; i < parts.length; i++) {
        Object part = accessors[i].invoke(value);
        if (part != null) {
          parts[i].write(part, out);
        }
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot read a " + constructor.getName(), e);
    }
  }
}
