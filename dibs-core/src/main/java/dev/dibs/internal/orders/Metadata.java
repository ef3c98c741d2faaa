package dev.dibs.internal.orders;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.dibs.internal.Json;
import dev.dibs.internal.input.Check;
import dev.dibs.internal.input.Limits;
import dev.dibs.internal.input.Refusal;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The caller's own strings on an order. Null stands for none. */
final class Metadata {
  private Metadata() {}

  /** Validates them, and sorts them so that their fingerprint does not depend on their order. */
  static @Nullable Map<String, String> of(@Nullable Map<String, String> given) {
    if (given == null || given.isEmpty()) {
      return null;
    }
    long bytes = 0;
    for (Map.Entry<String, String> pair : given.entrySet()) {
      String text = pair.getKey() + pair.getValue();
      bytes += text.getBytes(StandardCharsets.UTF_8).length;
      if (bytes > Limits.METADATA_BYTES) {
        throw Refusal.invalid(
            "metadata", "must be at most " + Limits.METADATA_BYTES + " bytes of names and values");
      }
      if (pair.getKey().isEmpty()) {
        throw Refusal.invalid("metadata", "must not have an empty name");
      }
      Check.lines("metadata", pair.getKey());
      Check.lines("metadata", pair.getValue());
    }
    return Collections.unmodifiableMap(new TreeMap<>(given));
  }

  static int weight(@Nullable Map<String, String> metadata) {
    return metadata == null
        ? 0
        : 16 + Json.weight(metadata.keySet()) + Json.weight(metadata.values());
  }

  static void write(JsonGenerator json, @Nullable Map<String, String> metadata) throws IOException {
    if (metadata != null) {
      json.writeObjectFieldStart("metadata");
      for (Map.Entry<String, String> pair : metadata.entrySet()) {
        json.writeStringField(pair.getKey(), pair.getValue());
      }
      json.writeEndObject();
    }
  }
}
