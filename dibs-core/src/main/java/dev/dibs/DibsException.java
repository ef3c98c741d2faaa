package dev.dibs;

/** Thrown by {@link Outcome#orThrow()} for a call that was not done. */
public final class DibsException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Outcome<?> outcome;
  private final Code code;

  DibsException(Outcome<?> outcome) {
    super(outcome.code().id() + ": " + outcome.message());
    this.outcome = outcome;
    this.code = outcome.code();
  }

  /** Returns the refusal, failure or doubt. */
  public Outcome<?> outcome() {
    return outcome;
  }

  /** Returns why the call was not done. */
  public Code code() {
    return code;
  }
}
