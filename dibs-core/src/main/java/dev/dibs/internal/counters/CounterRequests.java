package dev.dibs.internal.counters;

import dev.dibs.Counter;
import dev.dibs.Increment;
import dev.dibs.internal.requests.ActionRequest;
import dev.dibs.internal.requests.Op;
import dev.dibs.internal.rules.Command;

/** The operations on counters. */
public final class CounterRequests {
  private CounterRequests() {}

  @Op(
      name = "addCounter",
      summary = "Add to a counter, within bounds",
      routes = "POST /counters/{name}/add",
      example = "{'name': 'visits', 'delta': 1, 'max': 1000}")
  public record Add(String name, Increment increment) implements ActionRequest.Untagged<Counter> {
    @Override
    public Command<Counter> command() {
      return new AddCounter(name, increment);
    }
  }

  @Op(
      name = "getCounter",
      summary = "Read a counter",
      routes = "GET /counters/{name}",
      example = "{'name': 'visits'}")
  public record Get(String name) implements ActionRequest.Read<Counter> {
    @Override
    public Command<Counter> command() {
      return new GetCounter(name);
    }
  }
}
