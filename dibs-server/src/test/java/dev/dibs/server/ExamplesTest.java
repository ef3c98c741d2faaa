package dev.dibs.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;

/** Sends every example of the OpenAPI document as it stands, after those that it goes on from. */
class ExamplesTest {
  private static final String AFTER = "x-example-after";

  private record Example(String method, String path, JsonNode operation) {}

  private final Map<String, Example> examples = new LinkedHashMap<>();

  @Test
  void everyExampleWorks() {
    JsonNode document;
    try (Served served = new Served()) {
      document = Caller.parse(served.send("GET", "/openapi.json", "", Map.of()).body());
    }
    for (Map.Entry<String, JsonNode> path : document.required("paths").properties()) {
      for (Map.Entry<String, JsonNode> method : path.getValue().properties()) {
        examples.put(
            method.getValue().required("operationId").asText(),
            new Example(
                method.getKey().toUpperCase(Locale.ROOT), path.getKey(), method.getValue()));
      }
    }
    assertThat(examples).hasSizeGreaterThan(50);

    for (String name : examples.keySet()) {
      try (Served served = new Served()) {
        send(name, served);
      }
    }
    for (JsonNode reference : document.requiredAt("/components/schemas/Action/oneOf")) {
      JsonNode action = document.requiredAt(reference.required("$ref").asText().substring(1));
      try (Served served = new Served()) {
        sendWhatComesFirst(action, served);
        String batch = "{\"actions\": " + action.required("examples") + "}";
        requireSuccess(batch, served.send("POST", "/v1/batch", batch, Map.of()));
      }
    }
  }

  private void sendWhatComesFirst(JsonNode described, Served served) {
    if (described.has(AFTER)) {
      send(described.get(AFTER).asText(), served);
    }
  }

  private void send(String name, Served served) {
    Example example = examples.get(name);
    sendWhatComesFirst(example.operation(), served);
    String path = example.path();
    StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
    Map<String, String> headers = new HashMap<>();
    for (JsonNode parameter : example.operation().path("parameters")) {
      if (parameter.has("example") || parameter.path("required").asBoolean()) {
        String field = parameter.required("name").asText();
        String value = parameter.required("example").asText();
        switch (parameter.required("in").asText()) {
          case "path" -> path = path.replace("{" + field + "}", value);
          case "query" -> query.add(field + "=" + value);
          default -> headers.put(field, value);
        }
      }
    }
    String body = "";
    for (JsonNode content : example.operation().at("/requestBody/content")) {
      JsonNode given = content.required("example");
      body = given.isTextual() ? given.asText() : given.toString();
    }
    requireSuccess(name, served.send(example.method(), path + query, body, headers));
  }

  private static void requireSuccess(String what, HttpResponse<String> answer) {
    assertThat(answer.statusCode()).as("%s: %s", what, answer.body()).isIn(200, 201);
    if (answer.uri().getPath().equals("/v1/batch")) {
      assertThat(Caller.parse(answer.body()).required("results"))
          .as(what)
          .isNotEmpty()
          .allMatch(result -> result.required("status").asInt() < 300);
    }
  }
}
