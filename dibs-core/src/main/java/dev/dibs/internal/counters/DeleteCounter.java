package dev.dibs.internal.counters;

import dev.dibs.Counter;
import dev.dibs.Done;
import dev.dibs.Event;
import dev.dibs.internal.rules.Txn;
import java.util.List;

/** Ends a counter, as the end of its window would, and answers with its last view. */
public final class DeleteCounter extends CounterCommand {
  public DeleteCounter(String name) {
    super(name);
  }

  @Override
  public Done<Counter> decide(Txn txn) {
    CounterState counter = CounterState.live(txn, key);
    if (counter.version() == 0) {
      return Done.unchanged(counter.view(key));
    }
    counter.end(txn, key, Event.Cause.CALLER);
    return Done.changed(counter.view(key));
  }

  @Override
  public String name() {
    return "deleteCounter";
  }

  @Override
  public List<?> meaning() {
    return List.of(key.path());
  }

  @Override
  public List<?> parts() {
    return List.of("name");
  }
}
