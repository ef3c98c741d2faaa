package dev.dibs.internal.records;

import dev.dibs.Code;
import dev.dibs.InvalidValueException;
import dev.dibs.Value;
import dev.dibs.internal.expression.Expressions;
import dev.dibs.internal.input.Refusal;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The expressions of a request and their placeholders, as the caller gave them. */
public record Clauses(
    @Nullable String condition,
    @Nullable String update,
    Map<String, String> names,
    Map<String, ?> values) {
  public static final Clauses NONE = new Clauses(null, null, Map.of(), Map.of());

  public Clauses withCondition(@Nullable String text) {
    return new Clauses(text, update, names, values);
  }

  public Clauses withNames(Map<String, String> more) {
    Map<String, String> all = new HashMap<>(names);
    all.putAll(more);
    return new Clauses(condition, update, all, values);
  }

  public Clauses withValues(Map<String, ?> more) {
    Map<String, Object> all = new HashMap<>(values);
    all.putAll(more);
    return new Clauses(condition, update, names, all);
  }

  /** Runs work on values, and refuses in the name of {@code field} if one of them is invalid. */
  public static <T> T checked(String field, Supplier<T> work) {
    try {
      return work.get();
    } catch (InvalidValueException e) {
      throw e.isTooLarge()
          ? new Refusal(Code.TOO_LARGE, field + ": " + e.getMessage())
          : Refusal.invalid(field, "is not valid: " + e.getMessage());
    }
  }

  /** Returns the placeholders as they are now, and refuses those that are no values. */
  public RecordRequests.Bound bound() {
    return new RecordRequests.Bound(names, converted());
  }

  private Map<String, Value> converted() {
    Map<String, Value> converted = new HashMap<>();
    values.forEach((name, value) -> converted.put(name, checked("values", () -> Value.of(value))));
    return converted;
  }

  Expressions compile(String conditionField) {
    if (names.values().stream().anyMatch(Objects::isNull)) {
      throw Refusal.invalid("names", "must hold only text");
    }
    return Expressions.of(conditionField, condition, update, names, converted());
  }
}
