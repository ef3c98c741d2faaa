package dev.dibs.client;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import dev.dibs.Done;
import dev.dibs.Outcome;
import dev.dibs.Page;
import dev.dibs.internal.Json;
import dev.dibs.internal.requests.Call;
import dev.dibs.internal.requests.Operation;
import dev.dibs.internal.requests.Request;
import dev.dibs.internal.requests.TransactionRequest;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** Reads what a server answers with, as the views that each request's record names. */
final class Answers {
  private Answers() {}

  /** Reads the outcomes of a batch of these calls. */
  static List<Outcome<?>> ofBatch(InputStream body, List<Call<?>> calls) throws IOException {
    try (JsonParser json = Json.MAPPER.createParser(body)) {
      json.nextToken();
      return results(json, calls, Answers::outcome);
    }
  }

  private interface Result<R> {
    R read(JsonParser json, Call<?> call) throws IOException;
  }

  /** Reads an object whose {@code results} have an entry for each call. */
  private static <R> List<R> results(JsonParser json, List<Call<?>> calls, Result<R> reader)
      throws IOException {
    List<R> results = new ArrayList<>(calls.size());
    for (String field; (field = json.nextFieldName()) != null; ) {
      if (json.nextToken() == JsonToken.START_ARRAY && field.equals("results")) {
        while (json.nextToken() != JsonToken.END_ARRAY) {
          expect(results.size() < calls.size());
          results.add(reader.read(json, calls.get(results.size())));
        }
      } else {
        json.skipChildren();
      }
    }
    expect(results.size() == calls.size());
    return results;
  }

  private static Outcome<?> outcome(JsonParser json, Call<?> call) throws IOException {
    int status = 0;
    Object body = null;
    Done.Effect effect = Done.Effect.NONE;
    boolean replayed = false;
    for (String field; (field = json.nextFieldName()) != null; ) {
      json.nextToken();
      switch (field) {
        case "status" -> status = json.getIntValue();
        case "body" -> {
          expect(status != 0);
          body = status < 300 ? view(json, call) : Json.MAPPER.readValue(json, JsonNode.class);
        }
        case "effect" -> effect = Done.Effect.valueOf(json.getText().toUpperCase(Locale.ROOT));
        case "replayed" -> replayed = json.getBooleanValue();
        default -> json.skipChildren();
      }
    }

    Objects.requireNonNull(body, "body");
    return body instanceof JsonNode problem
        ? Problems.outcome(problem)
        : new Done<>(body, status == 201 ? Done.Effect.CREATED : effect, replayed);
  }

  private static Object view(JsonParser json, Call<?> call) throws IOException {
    Request<?> request = Objects.requireNonNull(call.request());
    if (request instanceof TransactionRequest<?> transaction) {
      return transaction
          .result()
          .apply(List.copyOf(results(json, transaction.actions(), Answers::view)));
    }
    return Json.MAPPER.readValue(json, Operation.of(request.getClass()).view());
  }

  /** Reads a page of the list that a request asks for. */
  static <T> Page<T> page(InputStream body, Request<T> request) throws IOException {
    Operation operation = Operation.of(request.getClass());
    List<T> values = null;
    String next = null;
    try (JsonParser json = Json.MAPPER.createParser(body)) {
      json.nextToken();
      for (String field; (field = json.nextFieldName()) != null; ) {
        json.nextToken();
        if (field.equals(operation.declared().list())) {
          values = Json.MAPPER.readerForListOf(operation.view()).readValue(json);
        } else if (field.equals("next")) {
          next = json.getValueAsString();
        } else {
          json.skipChildren();
        }
      }
    }
    return new Page<>(List.copyOf(Objects.requireNonNull(values, "the list")), next);
  }

  /** Returns a reader of one field of an answer. */
  static <T> Message.Reader<T> field(String name, Class<T> type) {
    return body -> Json.read(Json.MAPPER.readTree(body).required(name), type);
  }

  private static void expect(boolean met) throws IOException {
    if (!met) {
      throw new IOException("the answer is not that of a Dibs server");
    }
  }
}
