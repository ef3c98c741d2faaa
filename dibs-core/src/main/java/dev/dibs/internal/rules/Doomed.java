package dev.dibs.internal.rules;

import com.fasterxml.jackson.databind.JsonNode;
import dev.dibs.Done;
import dev.dibs.Reason;
import dev.dibs.internal.input.Refusal;
import java.util.List;

/** Stands in for a command whose input was refused, so that it keeps its place in a batch. */
public record Doomed<T>(Reason reason) implements Command<T> {
  @Override
  public String name() {
    return "invalid";
  }

  @Override
  public void load(Keys keys) {}

  @Override
  public Done<T> decide(Txn txn) {
    throw new Refusal(reason);
  }

  @Override
  public List<?> meaning() {
    return List.of();
  }

  @Override
  public T restore(JsonNode view) {
    throw new Refusal(reason);
  }

  @Override
  public Intent intent() {
    return Intent.READ;
  }
}
