package dev.dibs.internal.requests;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A method and a path under {@link #ROOT}, with its parameters in braces. */
public record Route(String method, String path) {
  public static final String ROOT = "/v1";
  public static final List<String> METHODS = List.of("PUT", "GET", "PATCH", "POST", "DELETE");

  /** Reads one like {@code GET /items/{sku}}. */
  public static Route parse(String text) {
    String[] parts = text.split(" ", 2);
    return new Route(parts[0], parts[1]);
  }

  /** Returns the field that a segment stands for, or null when it is a fixed word. */
  public static @Nullable String parameter(String segment) {
    return segment.startsWith("{") ? segment.substring(1, segment.length() - 1) : null;
  }

  public List<String> segments() {
    return List.of(path.substring(1).split("/", -1));
  }

  /** Tells whether the path holds a field. */
  public boolean binds(Field<?> field) {
    return path.contains("{" + field.name() + "}");
  }
}
