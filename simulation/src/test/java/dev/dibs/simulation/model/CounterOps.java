package dev.dibs.simulation.model;

import dev.dibs.Action;
import dev.dibs.Actions;
import dev.dibs.Code;
import dev.dibs.Counter;
import dev.dibs.Increment;
import java.time.Instant;
import java.util.List;

/** The operations on counters. */
public final class CounterOps {
  private CounterOps() {}

  public record Add(String name, Increment by) implements Op {
    @Override
    public Action<?> action(String key, String ifMatch) {
      return Actions.counters().idempotencyKey(key).add(name, by);
    }

    @Override
    public Answer apply(Turn turn) {
      expire(turn, name);
      Counter old = live(turn, name);
      long value = old.value() + by.delta();
      turn.refuseIf(
          (by.min() != null && value < by.min()) || (by.max() != null && value > by.max()),
          Code.LIMIT_REACHED);
      Instant end =
          old.version() == 0 && by.ttl() != null
              ? Instant.ofEpochMilli(turn.now()).plus(by.ttl())
              : old.expiresAt();
      Counter counter = new Counter(name, value, old.version() + 1, end);
      turn.put(Model.Sort.COUNTER, name, counter);
      turn.announce("counter.changed", name, counter.version(), false, List.of(by.delta(), value));
      return Answer.changed(View.of("", counter));
    }
  }

  public record GetCounter(String name) implements Op.Read {
    @Override
    public Action<?> action(String key, String ifMatch) {
      return Actions.counters().get(name);
    }

    @Override
    public Answer apply(Turn turn) {
      return Answer.unchanged(View.of("", live(turn, name)));
    }
  }

  public record DeleteCounter(String name) implements Op {
    @Override
    public Action<?> action(String key, String ifMatch) {
      return Actions.counters().idempotencyKey(key).delete(name);
    }

    @Override
    public Answer apply(Turn turn) {
      Counter last = live(turn, name);
      if (last.version() == 0) {
        return Answer.unchanged(View.of("", last));
      }
      end(turn, last, false);
      return Answer.changed(View.of("", last));
    }
  }

  private static void end(Turn turn, Counter counter, boolean expiry) {
    turn.put(Model.Sort.COUNTER, counter.name(), null);
    turn.announce(
        "counter.changed",
        counter.name(),
        counter.version() + 1,
        expiry,
        List.of(-counter.value(), 0L));
  }

  static void expire(Turn turn, String name) {
    Counter counter = turn.get(Model.Sort.COUNTER, name, Counter.class);
    if (counter != null && live(turn, name).version() == 0) {
      end(turn, counter, true);
    }
  }

  private static Counter live(Turn turn, String name) {
    Counter counter = turn.get(Model.Sort.COUNTER, name, Counter.class);
    return counter != null
            && (counter.expiresAt() == null || turn.now() < counter.expiresAt().toEpochMilli())
        ? counter
        : new Counter(name, 0, 0, null);
  }
}
