package dev.dibs.internal.expression;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.dibs.Value;
import dev.dibs.Value.Document;
import dev.dibs.internal.input.Limits;
import dev.dibs.internal.input.Refusal;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The expressions of one request, checked and bound to their names and values. All that can be
 * found wrong without a record is found when this is built.
 */
public final class Expressions {
  private static final int MAX_BYTES = 2 * 1024 * 1024;
  private static final int CACHED_CHARACTERS = 256 * 1024;
  private static final int ENTRY_WEIGHT = 64;

  private static final Cache<Key, Compiled> CACHE =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(CACHED_CHARACTERS)
          .<Key, Compiled>weigher((key, compiled) -> key.weight())
          .build();

  private final Key key;
  private final Compiled compiled;
  private final int weight;
  private final Map<String, Value> values;

  private record Key(
      String field,
      @Nullable String condition,
      @Nullable String update,
      Map<String, String> names) {
    int weight() {
      return ENTRY_WEIGHT
          + (condition == null ? 0 : condition.length())
          + (update == null ? 0 : update.length())
          + names.values().stream().mapToInt(String::length).sum();
    }
  }

  private record Compiled(
      @Nullable Condition condition, @Nullable Edits update, Placeholders placeholders) {}

  private Expressions(Key key, Map<String, Value> values) {
    long bytes = key.weight();
    for (Value value : values.values()) {
      bytes += value.size();
    }
    Limits.atMost(bytes, MAX_BYTES, "bytes of expressions, names and values");
    this.key = key;
    this.compiled = CACHE.get(key, Expressions::compile);
    this.values = values;
    this.weight = (int) bytes;
    compiled.placeholders.check(values);
  }

  /**
   * Binds expressions. Without a condition, every record matches.
   *
   * @param field what errors call the condition
   * @param values which the caller must not change afterwards
   * @throws Refusal if they are malformed or too large
   */
  public static Expressions of(
      String field,
      @Nullable String condition,
      @Nullable String update,
      Map<String, String> names,
      Map<String, Value> values) {
    return new Expressions(new Key(field, condition, update, Map.copyOf(names)), values);
  }

  /** The input, in a form whose JSON does not depend on the order of the placeholders. */
  public List<?> meaning() {
    return Arrays.asList(
        key.condition, key.update, new TreeMap<>(key.names), new TreeMap<>(values));
  }

  /** About how many bytes of input there are. */
  public int weight() {
    return weight;
  }

  /** Whether the condition holds. A record that is absent is an empty document. */
  public boolean matches(Document record) {
    return compiled.condition == null || compiled.condition.test(record, values);
  }

  /** The record after the update. Throws if the update does not suit this record. */
  public Document apply(Document record) {
    return compiled.update == null ? record : compiled.update.applyToMap(record, record, values);
  }

  private static Compiled compile(Key key) {
    var placeholders = new Placeholders(key.names);
    Condition condition =
        key.condition == null
            ? null
            : new Condition(new Source(key.field, key.condition, placeholders));
    Edits update =
        key.update == null ? null : Update.compile(new Source("update", key.update, placeholders));
    requireUsed("names", key.names.keySet(), placeholders.usedNames());
    return new Compiled(condition, update, placeholders);
  }

  /** A placeholder that nothing uses is the mark of a forgotten or misspelt condition. */
  static void requireUsed(String field, Set<String> given, Set<String> used) {
    for (String placeholder : given) {
      if (!used.contains(placeholder)) {
        throw Refusal.invalid(field, "has " + placeholder + ", which no expression uses");
      }
    }
  }
}
