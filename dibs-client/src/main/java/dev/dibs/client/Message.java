package dev.dibs.client;

import dev.dibs.internal.Json;
import dev.dibs.internal.input.Check;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.requests.Arguments;
import dev.dibs.internal.requests.Field;
import dev.dibs.internal.requests.Operation;
import dev.dibs.internal.requests.Request;
import dev.dibs.internal.requests.Route;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * An HTTP request to any of the servers, and how to read its success.
 *
 * @param target the path and query, already encoded
 * @param mayLeave is asked once there is a connection, just before the body is sent
 */
@SuppressWarnings("ArrayRecordComponent") // Messages are never compared.
record Message<T>(
    String method,
    String target,
    byte @Nullable [] body,
    BooleanSupplier mayLeave,
    Reader<T> reader) {
  /** Reads the body of a 200. */
  interface Reader<T> {
    T read(InputStream body) throws IOException;
  }

  /** A request with no body. */
  static <T> Message<T> of(String method, String target, Reader<T> reader) {
    return new Message<>(method, target, null, () -> true, reader);
  }

  /**
   * The request of a list, on its route.
   *
   * @throws Refusal if a name cannot stand in a URL as it is
   */
  static <T> Message<T> of(Request<?> request, Reader<T> reader) {
    Operation operation = Operation.of(request.getClass());
    Route route = operation.routes().get(0);
    Arguments arguments = operation.encode(request);
    StringBuilder target = new StringBuilder(Route.ROOT);
    for (String segment : route.segments()) {
      String name = Route.parameter(segment);
      Object value = name == null ? null : arguments.plain(operation.fields().named(name));
      target
          .append('/')
          .append(
              name == null
                  ? segment
                  : encode(name, Check.name(name, value == null ? null : value.toString())));
    }
    Map<String, Object> rest = new LinkedHashMap<>();
    for (Field<?> field : operation.fields().list()) {
      Object value = route.binds(field) ? null : arguments.plain(field);
      if (value != null) {
        rest.put(field.name(), value);
      }
    }
    if (!route.method().equals("GET")) {
      return new Message<>(route.method(), target.toString(), Json.bytes(rest), () -> true, reader);
    }
    StringJoiner query = new StringJoiner("&", target + "?", "");
    rest.forEach(
        (name, value) -> {
          for (Object each : value instanceof List<?> many ? many : List.of(value)) {
            query.add(name + "=" + encode(name, each.toString()));
          }
        });
    return of("GET", query.toString(), reader);
  }

  private static String encode(String field, String text) {
    if (!StandardCharsets.UTF_8.newEncoder().canEncode(text)) {
      throw Refusal.invalid(field, "must not contain a lone surrogate");
    }
    return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
  }
}
