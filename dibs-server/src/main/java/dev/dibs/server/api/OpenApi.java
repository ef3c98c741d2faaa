package dev.dibs.server.api;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.dibs.Code;
import dev.dibs.Event;
import dev.dibs.Line;
import dev.dibs.Reason;
import dev.dibs.internal.Json;
import dev.dibs.server.http.Scope;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Describes the table of operations in OpenAPI 3.1, on top of a base with the other routes. */
final class OpenApi {
  private final ObjectNode document;
  private final Schemas schemas;

  private OpenApi(ObjectNode base) {
    this.document = base;
    this.schemas = new Schemas(base.withObject("/components/schemas"));
  }

  /** Fills in {@code base}, which refers to the schemas of the {@code views} by name. */
  static ObjectNode describe(ObjectNode base, List<Endpoint> table, List<Class<?>> views) {
    OpenApi api = new OpenApi(base);
    List.of(Line.OfItem.class, Line.Named.class, Line.AnyOf.class, Reason.Shortage.class)
        .forEach(api.schemas::view);
    views.forEach(api.schemas::view);
    base.withArray("/components/schemas/Problem/properties/code/enum")
        .addAll((ArrayNode) Json.MAPPER.valueToTree(EnumSet.complementOf(EnumSet.of(Code.DONE))));
    api.schemas.define(
        "Action",
        Map.of(
            "oneOf", table.stream().filter(row -> row.action != null).map(api::action).toList()));
    table.forEach(row -> row.routes.forEach(route -> api.add(row, route)));
    return base;
  }

  private Map<String, Object> action(Endpoint row) {
    long fields =
        row.scope == Scope.READ ? row.path | row.body : row.actionFields() & ~Field.OP.bit;
    return schemas.define(
        row.name + "Action",
        Schemas.request(Map.of("op", Map.of("const", row.name)), fields, row.required));
  }

  private void add(Endpoint row, Endpoint.Route route) {
    Map<String, Object> operation = new LinkedHashMap<>();
    operation.put("operationId", row.name + (route.equals(row.routes.get(0)) ? "" : "WithSort"));
    operation.put("summary", row.summary);
    operation.put("tags", List.of(route.segments().get(0)));
    operation.put("security", List.of(Map.of("token", List.of(row.scope.id())), Map.of()));
    operation.put("parameters", parameters(row, route));
    if (row.body != 0) {
      operation.put(
          "requestBody",
          Map.of(
              "required",
              (row.body & row.required) != 0,
              "content",
              json(Schemas.request(Map.of(), row.body, row.required))));
    }
    operation.put("responses", responses(row));
    document
        .withObjectProperty("paths")
        .withObjectProperty(Api.ROOT + route.path())
        .set(route.method().toLowerCase(Locale.ROOT), Json.MAPPER.valueToTree(operation));
  }

  private static List<Object> parameters(Endpoint row, Endpoint.Route route) {
    List<Object> parameters = new ArrayList<>();
    for (Field<?> field : Field.in(route.parameters() | row.query)) {
      boolean inPath = (field.bit & route.parameters()) != 0;
      parameters.add(
          Map.of(
              "name",
              field.name,
              "in",
              inPath ? "path" : "query",
              "required",
              inPath,
              "schema",
              field.type.schema()));
    }
    row.headers().forEach(name -> parameters.add(component("parameters", name)));
    return parameters;
  }

  private Map<String, Object> responses(Endpoint row) {
    Map<String, Object> content = json(answer(row));
    if (row.view == Event.class) {
      content.put(EventStream.TYPE, Map.of("schema", Type.TEXT.schema()));
    }
    Map<String, Object> headers = new TreeMap<>();
    if (row.headers().contains(Api.KEY_HEADER) || row.creates) {
      headers.put(Views.REPLAYED, component("headers", Views.REPLAYED));
    }
    if (row.listName == null && Views.TAGGED.contains(row.view)) {
      headers.put("ETag", component("headers", "ETag"));
    }
    Map<String, Object> responses = new TreeMap<>();
    responses.put("200", Map.of("description", "Done", "headers", headers, "content", content));
    if (row.creates) {
      responses.put(
          "201", Map.of("description", "Created", "headers", headers, "content", content));
    }
    responses.put("default", component("responses", "Problem"));
    return responses;
  }

  private Map<String, Object> answer(Endpoint row) {
    Map<String, Object> view = schemas.view(row.view);
    if (row.reportsChange) {
      return Map.of(
          "allOf",
          List.of(view, Schemas.object(Map.of("changed", Type.FLAG.schema()), List.of("changed"))));
    }
    if (row.listName == null) {
      return view;
    }
    Map<String, Object> properties = new LinkedHashMap<>();
    properties.put(row.listName, Schemas.arrayOf(view));
    if ((row.query & Field.AFTER.bit) != 0) {
      properties.put("next", Map.of("type", List.of("string", "null")));
    }
    return Schemas.object(properties, List.copyOf(properties.keySet()));
  }

  private static Map<String, Object> json(Object schema) {
    return new TreeMap<>(Map.of("application/json", Map.of("schema", schema)));
  }

  private static Map<String, String> component(String kind, String name) {
    return Map.of("$ref", "#/components/" + kind + "/" + name);
  }
}
