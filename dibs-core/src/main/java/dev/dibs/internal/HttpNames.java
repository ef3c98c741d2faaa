package dev.dibs.internal;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Translates the field that a refusal names, where Java and HTTP call it differently. */
public final class HttpNames {
  private static final String KEY = "idempotencyKey";
  private static final String KEY_HEADER = "Idempotency-Key";

  private static final Map<String, String> TO_HTTP =
      Map.of(
          "hold", "holdSeconds",
          "maxHold", "maxHoldSeconds",
          "ttl", "ttlSeconds",
          "wait", "waitSeconds");

  private static final Map<String, String> TO_JAVA =
      TO_HTTP.entrySet().stream().collect(Collectors.toMap(Map.Entry::getValue, Map.Entry::getKey));

  private static final Pattern OF_ACTION = Pattern.compile("actions\\[[0-9]+]\\.");

  private HttpNames() {}

  /** Returns the name in a request of its own, where the key is a header. */
  public static String toHttp(String field) {
    return field.equals(KEY) ? KEY_HEADER : toAction(field);
  }

  /** Returns the name in an action of a batch, where the key is a field. */
  public static String toAction(String field) {
    return translate(field, TO_HTTP);
  }

  /** Returns Java's name for a field of a request or an action. */
  public static String toJava(String field) {
    return field.equals(KEY_HEADER) ? KEY : translate(field, TO_JAVA);
  }

  private static String translate(String field, Map<String, String> names) {
    Matcher action = OF_ACTION.matcher(field);
    int start = action.lookingAt() ? action.end() : 0;
    String name = field.substring(start);
    return field.substring(0, start) + names.getOrDefault(name, name);
  }
}
