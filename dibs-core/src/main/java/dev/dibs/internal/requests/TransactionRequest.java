package dev.dibs.internal.requests;

import dev.dibs.internal.rules.Command;
import dev.dibs.internal.transactions.Transaction;
import java.util.List;
import java.util.function.Function;

/**
 * Actions that stand or fall together.
 *
 * @param result makes the answer from the actions' views
 */
public record TransactionRequest<T>(List<Call<?>> actions, Function<List<Object>, T> result)
    implements ActionRequest.Untagged<T> {
  /** Its name among the actions of a batch. */
  public static final String NAME = "transaction";

  /** The answer of a transaction that came as JSON. */
  public record Results(List<Object> results) {}

  @Override
  public Command<T> command() {
    return new Transaction<>(actions.stream().<Command<?>>map(Call::nested).toList(), result);
  }
}
