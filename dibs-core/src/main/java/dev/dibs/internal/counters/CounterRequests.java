package dev.dibs.internal.counters;

import dev.dibs.Counter;
import dev.dibs.Increment;
import dev.dibs.Page;
import dev.dibs.Paging;
import dev.dibs.internal.requests.ActionRequest;
import dev.dibs.internal.requests.Listing;
import dev.dibs.internal.requests.Op;
import dev.dibs.internal.rules.Command;
import dev.dibs.internal.rules.Query;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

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

  @Op(
      name = "deleteCounter",
      summary = "Delete a counter, which then starts again at 0",
      routes = "DELETE /counters/{name}",
      example = "{'name': 'visits'}",
      exampleAfter = "addCounter")
  public record Delete(String name) implements ActionRequest.Untagged<Counter> {
    @Override
    public Command<Counter> command() {
      return new DeleteCounter(name);
    }
  }

  @Op(
      name = "listCounters",
      summary = "List counters by name",
      routes = "GET /counters",
      list = "counters",
      example = "{'limit': 10}")
  public record ListCounters(@Nullable String prefix, Paging paging) implements Listing<Counter> {
    @Override
    public Query<Page<Counter>> query() {
      return CounterLists.live(Objects.requireNonNullElse(prefix, ""), paging);
    }
  }
}
