package dev.dibs.internal.rules;

import dev.dibs.store.Key;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The state that a command needs cannot be had yet. The engine tries it again. */
public final class NotYet extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Work on a key that brings the state nearer. It is committed although the command is undone. */
  public record Help(Key key, Runnable work) {}

  private final transient @Nullable Help help;

  /** Says what is missing. */
  public NotYet(String message) {
    this(message, null);
  }

  /** Says what is missing, and what can be done about it meanwhile. */
  public NotYet(String message, @Nullable Help help) {
    super(message, null, false, false);
    this.help = help;
  }

  /** Returns what can be done meanwhile. */
  public Optional<Help> help() {
    return Optional.ofNullable(help);
  }
}
