package dev.dibs.server.http;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.dibs.Code;
import dev.dibs.Outcome;
import dev.dibs.Reason;
import dev.dibs.Refused;
import dev.dibs.internal.HttpNames;
import dev.dibs.internal.requests.Fields;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The RFC 9457 body of every answer that is not a success.
 *
 * @param reason adds the refusal's own fields, such as the short {@code lines}
 * @param reasons one for each action of a cancelled transaction
 */
public record Problem(
    String type,
    String title,
    int status,
    String code,
    String detail,
    @JsonUnwrapped @JsonIgnoreProperties({"code", "message", "problem", "reasons"})
        @Nullable Reason reason,
    @Nullable List<Problem> reasons) {

  /** A problem that has no fields of its own. */
  public static Problem of(int status, String code, String detail) {
    return of(status, code, detail, null, null);
  }

  /** A problem with the status that belongs to its code. */
  public static Problem of(Code code, String detail) {
    return of(status(code), code.id(), detail);
  }

  /** The problem of a refusal. */
  public static Problem of(Reason reason) {
    List<Problem> reasons =
        reason instanceof Reason.Cancelled cancelled
            ? cancelled.reasons().stream().map(Problem::of).toList()
            : null;
    return of(status(reason.code()), reason.code().id(), reason.message(), reason, reasons);
  }

  /** The problem of an outcome that is not done. */
  public static Problem of(Outcome<?> outcome) {
    return of(outcome, HttpNames::toHttp);
  }

  /** The same, with the field at fault under the name that {@code rename} gives Java's. */
  public static Problem of(Outcome<?> outcome, UnaryOperator<String> rename) {
    if (!(outcome instanceof Refused<?> refused)) {
      return of(outcome.code(), Secrets.hide(outcome.message()));
    }
    // An unknown field is quoted as it was sent, even if Java knows it.
    return refused.reason() instanceof Reason.Invalid invalid
            && !invalid.problem().startsWith(Fields.UNKNOWN)
        ? of(new Reason.Invalid(rename.apply(invalid.field()), invalid.problem()))
        : of(refused.reason());
  }

  private static Problem of(
      int status,
      String code,
      String detail,
      @Nullable Reason reason,
      @Nullable List<Problem> reasons) {
    String title = HttpResponseStatus.valueOf(status).reasonPhrase();
    return new Problem("about:blank", title, status, code, detail, reason, reasons);
  }

  static Problem forbidden(String detail) {
    return of(Code.FORBIDDEN, detail);
  }

  static Problem busy() {
    return of(Code.OVERLOADED, "too many large requests and answers are in flight");
  }

  private static int status(Code code) {
    return switch (code) {
      case NONE -> 424;
      case INVALID_REQUEST -> 400;
      case UNAUTHORIZED -> 401;
      case FORBIDDEN -> 403;
      case NOT_FOUND -> 404;
      case CURSOR_EXPIRED -> 410;
      case VERSION_CONFLICT -> 412;
      case TOO_LARGE -> 413;
      case KEY_REUSED -> 422;
      case PRECONDITION_REQUIRED -> 428;
      case INTERNAL_ERROR -> 500;
      case OVERLOADED, UNAVAILABLE -> 503;
      case OUTCOME_UNKNOWN -> 504;
      default -> 409;
    };
  }
}
