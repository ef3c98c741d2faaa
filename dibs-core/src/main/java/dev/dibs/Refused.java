package dev.dibs;

import java.util.Optional;

/**
 * The rules said no, and nothing changed. Refusals are not remembered: a repeat is decided anew.
 */
public record Refused<T>(Reason reason) implements Outcome<T> {
  @Override
  public Code code() {
    return reason.code();
  }

  @Override
  public String message() {
    return reason.message();
  }

  @Override
  public Optional<Reason> refusal() {
    return Optional.of(reason);
  }
}
