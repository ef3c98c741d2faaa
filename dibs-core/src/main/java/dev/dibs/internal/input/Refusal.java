package dev.dibs.internal.input;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dibs.Code;
import dev.dibs.Reason;
import dev.dibs.store.Key;
import org.jspecify.annotations.Nullable;

/** Carries a reason out of a rule. Callers get it as a value. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Reason reason;

  /** Refuses for a reason. */
  public Refusal(Reason reason) {
    super(null, null, false, false);
    this.reason = reason;
  }

  /** Refuses with a code that has no details. */
  public Refusal(Code code, String message) {
    this(new Reason.Plain(code, message));
  }

  /** Refuses malformed input; {@code problem} continues a sentence that starts with the field. */
  public static Refusal invalid(String field, String problem) {
    return new Refusal(new Reason.Invalid(field, problem));
  }

  /** Returns what was found at a key, or refuses because nothing was. */
  @CanIgnoreReturnValue
  public static <T> T unlessFound(Key key, @Nullable T found) {
    if (found == null) {
      throw notFound(key);
    }
    return found;
  }

  /** Refuses because something is missing. */
  public static Refusal notFound(Key key) {
    return notFound(key.kind().name(), key.path().replace(Key.SEPARATOR, '/'));
  }

  /** The same for a thing that has another name than its key. */
  public static Refusal notFound(String kind, String name) {
    return new Refusal(new Reason.NotFound(kind, name));
  }

  /** Returns why. */
  public Reason reason() {
    return reason;
  }

  @Override
  public String getMessage() {
    return reason.message();
  }
}
