package dev.dibs.internal.engine;

import dev.dibs.Code;
import dev.dibs.Done;
import dev.dibs.Failed;
import dev.dibs.Outcome;
import dev.dibs.Refused;
import dev.dibs.internal.rules.Check;
import dev.dibs.internal.rules.Command;
import dev.dibs.internal.rules.Query;
import dev.dibs.internal.rules.Refusal;
import dev.dibs.store.Key;
import dev.dibs.store.Kind;
import dev.dibs.store.Session;
import dev.dibs.store.Sessions;
import dev.dibs.store.StoreException;
import java.sql.Connection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Loads, decides and commits inside a caller's transaction: on their thread, with no cache.
 *
 * <p>A step that meets a busy key gives up the locks it has taken and waits for that key first, so
 * that one caller's lock does not spread to all the keys of those who wait for it.
 */
public final class Joined implements Gateway {
  /** Doubles with each busy key, so that a long queue for a hot one is got through. */
  private static final long FIRST_PATIENCE_MILLIS = 100;

  private final Shared shared;
  private final Sessions sessions;
  private final Connection connection;
  private final Duration timeout;

  Joined(Shared shared, Sessions sessions, Connection connection) {
    this(shared, sessions, connection, shared.config.timeout());
  }

  private Joined(Shared shared, Sessions sessions, Connection connection, Duration timeout) {
    this.shared = shared;
    this.sessions = sessions;
    this.connection = connection;
    this.timeout = timeout;
  }

  /** Returns a gateway whose calls wait no longer than the transaction has left. */
  Joined within(Duration left) {
    return left.compareTo(timeout) < 0 ? new Joined(shared, sessions, connection, left) : this;
  }

  @Override
  public List<Outcome<?>> callAll(List<Command<?>> commands) {
    Job job = new Job(commands, Job.Caller.BLOCKED, outcomes -> {});
    job.submittedAt = shared.scheduler.nanoTime();
    job.answer = Objects.requireNonNullElseGet(Engine.refusedAtOnce(job), () -> decide(job));
    Replies.report(shared, job);
    return List.of(job.answer);
  }

  private Outcome<?>[] decide(Job job) {
    Key busy = null;
    while (job.remaining() > 0) {
      Duration left = timeout.minusNanos(shared.scheduler.nanoTime() - job.submittedAt);
      if (left.isNegative()) {
        return job.timedOut(timeout);
      }
      Duration patience =
          Collections.min(
              List.of(left, Duration.ofMillis(FIRST_PATIENCE_MILLIS << Math.min(job.waits, 16))));
      try (Session session = sessions.join(connection, patience)) {
        advance(job, session, busy, patience);
        busy = null;
      } catch (StoreException e) {
        if (e.problem() != StoreException.Problem.CONFLICT
            && e.problem() != StoreException.Problem.BUSY) {
          Code code =
              e.problem() == StoreException.Problem.REJECTED
                  ? Code.INTERNAL_ERROR
                  : Code.UNAVAILABLE;
          return job.endingWith(new Failed<>(code, e.getMessage()));
        }
        job.lastProblem = e.getMessage();
        job.waits += e.problem() == StoreException.Problem.BUSY ? 1 : 0;
        busy = e.busyKeys().isEmpty() ? null : Collections.min(e.busyKeys());
      }
    }
    return job.outcomes;
  }

  private void advance(Job job, Session session, @Nullable Key awaited, Duration patience) {
    job.taken = job.steps.size();
    Backlog.Draw draw = new Backlog.Draw(new ArrayList<>(List.of(job)), job.remaining(), awaited);
    Slots slots = new Slots(draw.steps(), session, null, List.of(), Set.of(), false);
    if (job.readOnly) {
      Batch batch = new ReadBatch(shared, draw, slots, false);
      batch.plan();
      batch.work();
      if (fences(job)) {
        batch.session = new BatchSession(session);
        batch.prepare();
      }
      batch.conclude(session);
      job.next = job.decided;
      return;
    }
    LockedBatch batch =
        new LockedBatch(shared, draw, slots, false) {
          @Override
          boolean joined() {
            return true;
          }
        };
    batch.session = new BatchSession(session);
    batch.plan();
    List<Slot> named = batch.discovery.named();
    if (job.lastProblem == null && named.stream().allMatch(Joined::belongsToOneOrder)) {
      for (Slot slot : named) {
        if (slot.origin == Slot.Origin.NOWHERE_YET) {
          slot.origin = Slot.Origin.GUESS;
        }
      }
    } else {
      batch.lock(session, patience);
    }
    batch.work();
    if (batch.dirty() || fences(job)) {
      batch.prepare();
    }
    batch.conclude(session);
    job.next = job.decided;
  }

  /** Tells whether a slot is an order that was just loaded, or a note that a hold cannot have. */
  private static boolean belongsToOneOrder(Slot slot) {
    return slot.key.kind() == Kind.ORDER
        ? slot.origin == Slot.Origin.STORE
        : slot.key.kind() == Kind.NOTE && slot.expectedAbsent;
  }

  /** Tells whether a check has passed that must keep holding until the caller commits. */
  private static boolean fences(Job job) {
    for (int step = job.next; step < job.decided; step++) {
      if (job.outcomes[step] instanceof Done<?> done
          && !done.replayed()
          && job.steps.get(step).intent() != Command.Intent.READ) {
        return true;
      }
    }
    return false;
  }

  @Override
  public <T> Outcome<T> query(Query<T> query) {
    try (Session session = sessions.join(connection, timeout)) {
      return Queries.once(shared, session, this, query);
    }
  }

  /** Locks a name until the transaction ends, and answers with the name. */
  public Outcome<String> lock(String name) {
    try {
      String checked = Check.name("name", name);
      return sessions.lockName(connection, checked, timeout)
          ? Done.unchanged(checked)
          : new Failed<>(
              Code.UNAVAILABLE,
              "another transaction kept the lock '%s' for %d ms"
                  .formatted(checked, timeout.toMillis()));
    } catch (Refusal refusal) {
      return new Refused<>(refusal.reason());
    }
  }
}
