package dev.dibs.internal.rules;

/** The state that a command needs cannot be had yet. The engine tries it again. */
public final class NotYet extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Says what is missing. */
  public NotYet(String message) {
    super(message, null, false, false);
  }
}
