package dev.dibs.internal.engine;

import dev.dibs.Outcome;
import dev.dibs.internal.rules.Command;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Kind;
import dev.dibs.store.Range;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the entries of one kind that are due and queues an ordinary command for each. It keeps no
 * state that matters: whatever fails is still due at the next sweep, here or on another instance.
 */
final class Sweeper {
  private static final int PAGE = 1_000;
  private static final int MOST_PENDING = 3 * PAGE;

  private final Shared shared;
  private final Engine engine;
  private final Duty duty;
  private final int pageSize;

  /** Queued and not yet answered. One that waits on a busy key holds up no other. */
  private final Set<Key> pending = new HashSet<>();

  private @Nullable Range paused;

  Sweeper(Shared shared, Engine engine, Duty duty) {
    this.shared = shared;
    this.engine = engine;
    this.duty = duty;
    this.pageSize = duty.kind().bulky() ? Kind.BULKY_AT_ONCE : PAGE;
  }

  void scheduleNext() {
    shared.scheduler.schedule(
        () -> sweep(null), shared.store.pollInterval(duty.interval()).toNanos());
  }

  private void sweep(@Nullable Range rest) {
    if (engine.isClosed()) {
      return;
    }
    try {
      long now = shared.store.now();
      for (Range range = rest != null ? rest : Range.Due.by(duty.kind(), now); ; ) {
        if (pauseIfFull(range)) {
          return;
        }
        List<Entry> page = shared.store.scan(range, pageSize);
        page.forEach(entry -> queue(entry.key()));
        if (duty.kind() == Kind.ORDER && range.after() == null) {
          long lag = page.isEmpty() ? 0 : Math.max(0, now - page.get(0).value().due());
          Replies.observe(shared, observer -> observer.swept(Duration.ofMillis(lag)));
        }
        if (page.size() < pageSize) {
          break;
        }
        range = range.following(page.get(pageSize - 1));
      }
    } catch (RuntimeException | Error e) {
      if (!engine.isClosed()) {
        shared.warnings.warn("Looking for what has expired failed, and will be tried again", e);
      }
    }
    scheduleNext();
  }

  private synchronized boolean pauseIfFull(Range rest) {
    paused = pending.size() >= MOST_PENDING ? rest : null;
    return paused != null;
  }

  private void queue(Key key) {
    synchronized (this) {
      if (!pending.add(key)) {
        return;
      }
    }
    engine.submit(
        new Job(List.of(duty.chore().apply(key)), Job.Caller.SWEEPER, outcomes -> done(key)));
  }

  private void done(Key key) {
    Range rest;
    synchronized (this) {
      pending.remove(key);
      if (paused == null || pending.size() > MOST_PENDING - PAGE) {
        return;
      }
      rest = paused;
      paused = null;
    }
    shared.scheduler.execute(() -> sweep(rest));
  }

  /** Deals with all that is due before it returns, and tells how many entries that was. */
  long sweepNow() {
    long count = 0;
    for (Range range = Range.Due.by(duty.kind(), shared.store.now()); ; ) {
      List<Entry> page = shared.store.scan(range, pageSize);
      engine
          .callAll(page.stream().<Command<?>>map(entry -> duty.chore().apply(entry.key())).toList())
          .forEach(Outcome::orThrow);
      count += page.size();
      if (page.size() < pageSize) {
        return count;
      }
      range = range.following(page.get(pageSize - 1));
    }
  }
}
