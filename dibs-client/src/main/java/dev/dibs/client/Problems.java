package dev.dibs.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.dibs.Code;
import dev.dibs.Failed;
import dev.dibs.Outcome;
import dev.dibs.Reason;
import dev.dibs.Refused;
import dev.dibs.Unknown;
import dev.dibs.internal.HttpNames;
import dev.dibs.internal.Json;
import java.io.IOException;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a server's problem back into the outcome that it was made from. */
final class Problems {
  private static final Map<String, Code> CODES =
      Stream.of(Code.values()).collect(Collectors.toMap(Code::id, code -> code));

  private Problems() {}

  /** Returns null for anything but a Dibs server's answer to a route that it has. */
  static <T> @Nullable Outcome<T> parse(byte[] body) {
    JsonNode problem;
    try {
      problem = Json.MAPPER.readTree(body);
    } catch (IOException notJson) {
      return null;
    }
    Code code = CODES.get(problem.path("code").asText());
    boolean ours =
        code != null && problem.has("detail") && (code != Code.NOT_FOUND || problem.has("kind"));
    return ours ? outcome(problem) : null;
  }

  static <T> Outcome<T> outcome(JsonNode problem) {
    Code code = code(problem);
    String detail = problem.path("detail").asText();
    return switch (code) {
      case OVERLOADED, UNAVAILABLE, INTERNAL_ERROR -> new Failed<>(code, detail);
      case OUTCOME_UNKNOWN -> new Unknown<>(detail);
      default -> new Refused<>(reason(problem));
    };
  }

  /** A code of a later release still says that nothing changed, and its detail says why. */
  private static Code code(JsonNode problem) {
    return CODES.getOrDefault(problem.path("code").asText(), Code.INTERNAL_ERROR);
  }

  private static Reason reason(JsonNode problem) {
    Code code = code(problem);
    String detail = problem.path("detail").asText();
    if (problem.has("field")) {
      String field = problem.get("field").asText();
      String rest = detail.substring(Math.min(detail.length(), field.length() + 1));
      return new Reason.Invalid(HttpNames.toJava(field), rest);
    }
    if (problem.has("reasons")) {
      return new Reason.Cancelled(
          problem.get("reasons").valueStream().map(Problems::reason).toList());
    }
    return switch (code) {
      case NOT_FOUND -> Json.read(problem, Reason.NotFound.class);
      case OUT_OF_STOCK -> Json.read(problem, Reason.OutOfStock.class);
      case NOT_ADJACENT -> Json.read(problem, Reason.NotAdjacent.class);
      case UNIT_TAKEN -> Json.read(problem, Reason.UnitsTaken.class);
      default -> new Reason.Plain(code, detail);
    };
  }
}
