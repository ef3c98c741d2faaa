package dev.dibs.server.api;

import dev.dibs.internal.requests.Arguments;
import dev.dibs.internal.requests.Field;
import dev.dibs.internal.requests.Route;
import dev.dibs.server.http.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A tree of path segments. It splits a path before decoding it, so a name may hold any text. A
 * fixed word goes before a parameter in the same place, for the routes that have the word.
 */
final class Paths {
  /** A parameter, and the segment that holds it. */
  record Parameter(int segment, Field<?> field) {}

  /** What a method and a path lead to. */
  record Target(Endpoint endpoint, List<Parameter> parameters) {
    /** Decodes the names in the path. */
    void bind(String[] segments, Arguments into) {
      for (Parameter parameter : parameters) {
        Field<?> field = parameter.field();
        into.putText(field, Text.segment(field.name(), segments[parameter.segment()]));
      }
    }
  }

  private final Map<String, Target> byMethod = new HashMap<>();
  private final Map<String, Paths> words = new HashMap<>();
  private @Nullable Paths named;

  void add(Route route, Endpoint endpoint) {
    List<String> segments = route.segments();
    List<Parameter> parameters = new ArrayList<>();
    Paths node = this;
    for (int i = 0; i < segments.size(); i++) {
      String name = Route.parameter(segments.get(i));
      if (name == null) {
        node = node.words.computeIfAbsent(segments.get(i), unused -> new Paths());
      } else {
        parameters.add(new Parameter(i, endpoint.operation.fields().named(name)));
        node = node.named();
      }
    }
    if (node.byMethod.put(route.method(), new Target(endpoint, parameters)) != null) {
      throw new IllegalArgumentException("two operations have the route " + route);
    }
  }

  private Paths named() {
    if (named == null) {
      named = new Paths();
    }
    return named;
  }

  @Nullable Target find(String method, String[] segments) {
    return find(method, segments, 0);
  }

  private @Nullable Target find(String method, String[] segments, int from) {
    if (from == segments.length) {
      return byMethod.get(method);
    }
    Paths word = words.isEmpty() ? null : words.get(segments[from]);
    Target target = word == null ? null : word.find(method, segments, from + 1);
    return target != null || named == null ? target : named.find(method, segments, from + 1);
  }

  /** Returns the methods that a path takes. */
  List<String> methods(String[] segments) {
    return Route.METHODS.stream().filter(method -> find(method, segments) != null).toList();
  }
}
