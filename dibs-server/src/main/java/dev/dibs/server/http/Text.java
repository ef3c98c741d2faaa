package dev.dibs.server.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dibs.internal.input.Refusal;
import io.vertx.core.http.HttpServerRequest;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads the text in paths, queries and headers. Vert.x would replace bad UTF-8 in silence, and so
 * turn two different names into one.
 */
public final class Text {
  private Text() {}

  /** Decodes a segment of a path, in which a plus sign stands for itself. */
  public static String segment(String field, String raw) {
    return utf8(field, raw.indexOf('%') < 0 ? raw : unescape(field, raw.replace("+", "%2B")));
  }

  /** Returns the query's parameters, and refuses a repeated one. */
  public static Map<String, String> query(HttpServerRequest request) {
    Map<String, String> parameters = new LinkedHashMap<>();
    forEachInQuery(
        request,
        (name, value) -> {
          if (parameters.put(name, value) != null) {
            throw Refusal.invalid(name, "is given twice");
          }
        });
    return parameters;
  }

  /** Visits the query's parameters in their order. */
  public static void forEachInQuery(HttpServerRequest request, BiConsumer<String, String> visitor) {
    String query = request.query();
    if (query == null) {
      return;
    }
    for (String pair : query.split("&", -1)) {
      String[] parts = pair.split("=", 2);
      String name = utf8("the query", unescape("the query", parts[0]));
      String value = parts.length == 2 ? utf8(name, unescape(name, parts[1])) : "";
      if (!pair.isEmpty()) {
        visitor.accept(name, value);
      }
    }
  }

  /** Returns a header that may be sent once, or null. */
  public static @Nullable String header(HttpServerRequest request, CharSequence name) {
    String raw = request.getHeader(name);
    if (raw != null && request.headers().getAll(name).size() > 1) {
      throw Refusal.invalid(name.toString(), "is given twice");
    }
    return raw == null ? null : utf8(name.toString(), raw);
  }

  /** Returns a header that is a list, with its lines joined by commas, or null. */
  public static @Nullable String listHeader(HttpServerRequest request, CharSequence name) {
    return request.getHeader(name) == null
        ? null
        : utf8(name.toString(), String.join(",", request.headers().getAll(name)));
  }

  private static String unescape(String field, String raw) {
    try {
      // URLDecoder would read a sign as a part of the hex number.
      if (!raw.contains("%+") && !raw.contains("%-")) {
        return URLDecoder.decode(raw, ISO_8859_1);
      }
    } catch (IllegalArgumentException e) {
      throw badEscape(field);
    }
    throw badEscape(field);
  }

  private static Refusal badEscape(String field) {
    return Refusal.invalid(field, "has a '%' without two hex digits after it; write '%' as %25");
  }

  /** Decodes bytes that stand one in each char. */
  private static String utf8(String field, String bytes) {
    for (int i = 0; i < bytes.length(); i++) {
      if (bytes.charAt(i) >= 0x80) {
        try {
          return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes.getBytes(ISO_8859_1))).toString();
        } catch (CharacterCodingException e) {
          throw Refusal.invalid(field, "is not valid UTF-8");
        }
      }
    }
    return bytes;
  }
}
