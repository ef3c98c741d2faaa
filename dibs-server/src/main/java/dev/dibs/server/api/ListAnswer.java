package dev.dibs.server.api;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.SerializerProvider;
import dev.dibs.internal.Json;
import dev.dibs.server.http.Exchange;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Sends a list of views. A long one goes out in parts as the client takes them, since a thousand
 * large records would not fit in memory as one text.
 */
final class ListAnswer {
  private static final String TYPE = "application/json";
  private static final int PART_BYTES = 256 << 10;
  private static final int USUAL_VIEW_BYTES = 256;

  private interface Head {
    void write(JsonGenerator json) throws IOException;
  }

  private final ByteArrayOutputStream part;
  private final SerializerProvider serializers = Json.MAPPER.getSerializerProviderInstance();
  private final JsonGenerator json;

  /** Null once all is written, which lets go of the views. */
  private @Nullable Iterator<?> rest;

  private ListAnswer(Head head, String name, List<?> values) {
    this.rest = values.iterator();
    this.part = new ByteArrayOutputStream(USUAL_VIEW_BYTES * (values.size() + 1));
    try {
      this.json = Json.MAPPER.createGenerator(part);
      json.writeStartObject();
      head.write(json);
      json.writeArrayFieldStart(name);
      writePart();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Begins a page, whose {@code next} is null when it is the last. */
  static ListAnswer page(String name, List<?> values, @Nullable String next) {
    return new ListAnswer(json -> json.writeStringField("next", next), name, values);
  }

  /** Begins the results of a transaction or a batch. */
  static ListAnswer results(List<?> values) {
    return new ListAnswer(json -> {}, "results", values);
  }

  private void writePart() throws IOException {
    Iterator<?> views = Objects.requireNonNull(rest);
    while (views.hasNext() && part.size() < PART_BYTES) {
      serializers.defaultSerializeValue(views.next(), json);
    }
    if (!views.hasNext()) {
      rest = null;
      json.writeEndArray();
      json.writeEndObject();
      json.close();
    }
  }

  void send(Exchange exchange) {
    byte[] bytes = part.toByteArray();
    part.reset();
    if (rest == null) {
      exchange.send(200, TYPE, bytes);
    } else {
      exchange
          .sendPart(TYPE, bytes)
          .onSuccess(sent -> exchange.context().runOnContext(unused -> sendNext(exchange)));
    }
  }

  private void sendNext(Exchange exchange) {
    try {
      writePart();
      send(exchange);
    } catch (IOException e) {
      exchange.fail(e);
    }
  }
}
