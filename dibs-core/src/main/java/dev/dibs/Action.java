package dev.dibs;

import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.rules.Command;
import dev.dibs.internal.rules.Doomed;
import dev.dibs.internal.transactions.Keyed;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An operation that has not run yet, for a transaction or a batch. {@link Actions} makes them. One
 * with invalid input is refused when it runs.
 *
 * @param <T> the view it answers with
 */
public final class Action<T> {
  private final Command<T> command;
  private final @Nullable String idempotencyKey;

  private Action(Command<T> command, @Nullable String idempotencyKey) {
    this.command = command;
    this.idempotencyKey = idempotencyKey;
  }

  /** Builds a command, whose constructor validates, and keeps a refusal for later. */
  static <T> Action<T> of(@Nullable String idempotencyKey, Supplier<Command<T>> builder) {
    try {
      return new Action<>(builder.get(), idempotencyKey);
    } catch (Refusal refusal) {
      return refused(refusal.reason());
    }
  }

  /** An action that is refused for this reason: a stand-in for input that could not be read. */
  public static <T> Action<T> refused(Reason reason) {
    return new Action<>(new Doomed<>(reason), null);
  }

  /** Returns the command as a transaction of its own. */
  Command<T> alone() {
    return Keyed.wrap(idempotencyKey, command);
  }

  /** Returns the command as a part of a transaction. */
  Command<T> nested() {
    return idempotencyKey == null
        ? command
        : new Doomed<>(
            new Reason.Invalid("idempotencyKey", "belongs on the transaction, not on an action"));
  }

  @Override
  public String toString() {
    return command.name();
  }
}
