package dev.dibs.store;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import com.fasterxml.jackson.databind.SerializerProvider;
import dev.dibs.internal.Json;
import java.io.IOException;
import java.io.UncheckedIOException;

/**
 * Does {@link Entity#encode} for a whole commit, with one set-up where each value would need its
 * own.
 */
public final class Encoder implements AutoCloseable {
  private final ByteArrayBuilder bytes = new ByteArrayBuilder();
  private final SerializerProvider serializers = Json.MAPPER.getSerializerProviderInstance();
  private final JsonGenerator json;

  /** Starts an encoder for one thread. */
  public Encoder() {
    try {
      json = Json.MAPPER.createGenerator(bytes).setRootValueSeparator(null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns a value's JSON, after so many bytes that are left for the store. */
  public byte[] encode(int headBytes, Object value) {
    try {
      bytes.reset();
      for (int i = 0; i < headBytes; i++) {
        bytes.append(0);
      }
      serializers.defaultSerializeValue(value, json);
      json.flush();
      return bytes.toByteArray();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    try {
      json.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
