package dev.dibs.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.dibs.internal.Json;
import dev.dibs.servers.DibsProcess;
import java.net.http.HttpResponse;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Calls a server, and holds every answer and every accepted body against its OpenAPI document. */
final class Caller {
  private static final SchemaRegistry SCHEMAS =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);

  record Answer(HttpResponse<String> response) {
    JsonNode json() {
      return parse(response.body());
    }

    String at(String pointer) {
      return json().requiredAt(pointer).asText();
    }

    String header(String name) {
      return response.headers().firstValue(name).orElse(null);
    }

    /** Checks values by their JSON pointers, given in turn. */
    Answer has(Object... pointersAndValues) {
      for (int i = 0; i < pointersAndValues.length; i += 2) {
        assertThat(at((String) pointersAndValues[i]))
            .as("%s in %s", pointersAndValues[i], response.body())
            .isEqualTo(String.valueOf(pointersAndValues[i + 1]));
      }
      return this;
    }
  }

  final JsonNode document;

  /** The operations that have answered with success. */
  final Set<String> succeeded = new HashSet<>();

  private final DibsProcess server;

  Caller(DibsProcess server) {
    this.server = server;
    String text = server.send("GET", "/openapi.json", null).body();
    // Each schema is checked on its own, with the shared ones as its $defs.
    this.document =
        parse(
            text.replace("#/components/schemas/", "#/$defs/")
                .replace("x-example-after", "$comment"));
  }

  static JsonNode parse(String json) {
    byte[] bytes = json.getBytes(UTF_8);
    return Json.read(bytes, 0, bytes.length, JsonNode.class);
  }

  Answer call(int status, String route) {
    return call(status, route, "");
  }

  /** Sends to a route such as {@code PUT /v1/items/a}. The body has ' in place of ". */
  Answer call(int status, String route, String body, String... headers) {
    String[] parts = route.split(" ", 2);
    String json = body.replace('\'', '"');
    Answer answer = new Answer(server.send(parts[0], parts[1], json, headers));
    assertThat(answer.response().statusCode())
        .as("%s: %s", route, answer.response().body())
        .isEqualTo(status);
    JsonNode operation = operation(parts[0], parts[1].split("\\?", 2)[0]);
    JsonNode described = document.at("/components/responses/Problem");
    if (status < 300) {
      succeeded.add(operation.required("operationId").asText());
      described = operation.required("responses").required(String.valueOf(status));
      if (operation.at("/requestBody/content").has("application/json") && !json.isEmpty()) {
        conform(json, operation.requiredAt("/requestBody/content/application~1json"));
      }
    }
    String type = answer.header("Content-Type").split(";", 2)[0];
    JsonNode content = described.required("content").required(type);
    if (type.endsWith("json")) {
      conform(answer.response().body(), content);
    }
    for (String header : List.of("ETag", "Idempotent-Replayed", "Retry-After")) {
      assertThat(answer.header(header) == null || described.path("headers").has(header))
          .as("%s is described for %s", header, route)
          .isTrue();
    }
    return answer;
  }

  private JsonNode operation(String method, String path) {
    for (Map.Entry<String, JsonNode> item : document.required("paths").properties()) {
      if (path.matches(item.getKey().replaceAll("\\{\\w+}", "[^/]*"))) {
        return item.getValue().path(method.toLowerCase(Locale.ROOT));
      }
    }
    return document.path("no such operation");
  }

  private void conform(String json, JsonNode content) {
    ObjectNode schema = content.required("schema").deepCopy();
    schema.set("$defs", document.requiredAt("/components/schemas"));
    assertThat(SCHEMAS.getSchema(schema).validate(parse(json))).as(json).isEmpty();
  }
}
