package dev.dibs.internal.engine;

import dev.dibs.Code;
import dev.dibs.Done;
import dev.dibs.Outcome;
import dev.dibs.internal.rules.Chore;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The chores that one sweeper has queued and that are not yet answered. Those that wait for a busy
 * key are bounded apart, so that they take no room from the others.
 */
final class Chores {
  private static final int MOST_MOVING = 3_000;
  private static final int RESUME_AT = 2_000;

  /** A heavy entry counts as several, or their chores would keep callers waiting behind them. */
  private static final int BYTES_A_PLACE = 4 << 10;

  /** How a chore's job ended; {@code busy} is the key at which it gave way, if it did. */
  record Ending(Outcome<?> outcome, @Nullable Key busy) {}

  private final Shared shared;
  private final Engine engine;

  /** How many places each takes: none while it waits for a busy key. */
  private final Map<Key, Integer> pending = new HashMap<>();

  private int moving;
  private final BusyKeys busyKeys = new BusyKeys();
  private @Nullable Runnable paused;
  private boolean anyInVain;
  private boolean anyUseful;

  Chores(Shared shared, Engine engine) {
    this.shared = shared;
    this.engine = engine;
  }

  /** Runs a chore. It gives way at every busy key but {@code waitsFor}. */
  CompletableFuture<Ending> attempt(Chore chore, @Nullable Key waitsFor) {
    return attempt(chore, waitsFor, null);
  }

  private CompletableFuture<Ending> attempt(
      Chore chore, @Nullable Key waitsFor, @Nullable Key apartAt) {
    CompletableFuture<Outcome<?>[]> answer = new CompletableFuture<>();
    Job job = new Job(List.of(chore), Job.Caller.SWEEPER, answer::complete);
    job.waitsFor = waitsFor;
    job.apartAt = apartAt;
    engine.submit(job);
    return answer.thenCompose(
        outcomes ->
            chore.goesOn() && outcomes[0] instanceof Done<?> done && done.changed()
                ? attempt(chore, waitsFor, chore.key())
                : CompletableFuture.completedFuture(new Ending(outcomes[0], job.gaveWayAt)));
  }

  /** Queues an entry's chore, unless it is queued already or needs a key that is known as busy. */
  void queue(Entry entry, Chore chore) {
    synchronized (this) {
      if (busyKeys.passOver(entry, chore) || pending.containsKey(entry.key())) {
        return;
      }
      int places = 1 + entry.weight() / BYTES_A_PLACE;
      pending.put(entry.key(), places);
      moving += places;
    }
    run(entry.key(), entry.value().due(), chore, null);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // An answer is never exceptional.
  private void run(Key key, long due, Chore chore, @Nullable Key waitsFor) {
    attempt(chore, waitsFor)
        .thenAccept(
            ending -> {
              boolean timedOut =
                  ending.busy() == null
                      && ending.outcome().code() == Code.UNAVAILABLE
                      && !engine.isClosed();
              Key next = waitsFor != null && timedOut ? waitsFor : end(key, due, waitsFor, ending);
              if (next != null) {
                run(key, due, chore, next);
              }
            });
  }

  /** Returns the busy key that the chore is to wait for next, or null if it is over. */
  private synchronized @Nullable Key end(
      Key key, long due, @Nullable Key waitedFor, Ending ending) {
    if (waitedFor != null) {
      busyKeys.leave(waitedFor);
    }
    if (ending.outcome() instanceof Done<?> done) {
      anyUseful |= done.changed();
      anyInVain |= !done.changed();
    }
    Key next = ending.busy() != null && busyKeys.admit(ending.busy(), due) ? ending.busy() : null;
    moving -= Objects.requireNonNull(next == null ? pending.remove(key) : pending.put(key, 0));
    if (paused != null && moving <= RESUME_AT) {
      shared.scheduler.schedule(paused, 0);
      paused = null;
    }
    return next;
  }

  /** Tells whether enough is queued, and then runs {@code resume} when there is room again. */
  synchronized boolean pauseIfFull(Runnable resume) {
    paused = hasRoom() ? null : resume;
    return paused != null;
  }

  synchronized boolean hasRoom() {
    return moving < MOST_MOVING;
  }

  /** Tells whether others had done the work of all the chores that ended since the last call. */
  synchronized boolean takeOutrun() {
    boolean outrun = anyInVain && !anyUseful;
    anyInVain = false;
    anyUseful = false;
    return outrun;
  }

  synchronized boolean anyKeyBusy() {
    return !busyKeys.isEmpty();
  }

  /** See {@link BusyKeys#takeGoBackTo}. */
  synchronized long takeGoBackTo() {
    return busyKeys.takeGoBackTo();
  }
}
