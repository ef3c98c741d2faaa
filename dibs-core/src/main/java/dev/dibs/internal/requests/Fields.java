package dev.dibs.internal.requests;

import dev.dibs.internal.input.Refusal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The fields that may stand in one place, such as a body or a query. */
public final class Fields {
  /** How the refusal of any other field begins. */
  public static final String UNKNOWN = "is not a known field";

  private final Map<String, Field<?>> byName = new LinkedHashMap<>();

  Fields(List<Field<?>> fields) {
    for (Field<?> field : fields) {
      if (byName.put(field.name(), field) != null) {
        throw new IllegalArgumentException("two fields are called " + field.name());
      }
    }
  }

  public List<Field<?>> list() {
    return List.copyOf(byName.values());
  }

  public Fields only(Predicate<Field<?>> wanted) {
    return new Fields(byName.values().stream().filter(wanted).toList());
  }

  /** Returns the field of this name, and refuses if there is none. */
  public Field<?> named(String name) {
    Field<?> field = byName.get(name);
    if (field == null) {
      String hint =
          byName.isEmpty()
              ? "none is taken here"
              : "there are " + String.join(", ", byName.keySet());
      throw Refusal.invalid(Type.quote(name), UNKNOWN + "; " + hint);
    }
    return field;
  }
}
