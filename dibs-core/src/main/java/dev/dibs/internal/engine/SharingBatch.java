package dev.dibs.internal.engine;

import dev.dibs.Done;
import dev.dibs.Outcome;
import dev.dibs.Refused;
import dev.dibs.store.CallersSession;
import dev.dibs.store.Commit;
import dev.dibs.store.Key;
import dev.dibs.store.Shiftable;
import dev.dibs.store.StoreException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * One call inside a caller's transaction that locks no shared total. It decides on the engine's
 * cache and writes all but its shifts on the caller's connection. The shifts, which only reserve,
 * are then committed by the engine, and the step is kept if they were.
 */
final class SharingBatch extends Batch {
  SharingBatch(Shared shared, Backlog.Draw draw, Slots slots, boolean guessing) {
    super(shared, draw, slots, guessing);
  }

  @Override
  boolean joined() {
    return true;
  }

  @Override
  boolean reserving() {
    return true;
  }

  @Override
  boolean mayShift() {
    return true;
  }

  @Override
  void plan() {
    discovery.run(jobs, true);
  }

  @Override
  void work() {
    decide();
  }

  /**
   * Makes the decisions stand, or returns false if that takes locks.
   *
   * @throws StoreException if they were made on stale state
   */
  boolean conclude(CallersSession session, Errands errands, Duration left) {
    if (!dirty()) {
      conclude(session);
      return true;
    }
    if (guarded().stream().anyMatch(SharingBatch::needsExactTotals)) {
      return false;
    }
    Commit whole = asCommit();
    Map<Boolean, List<Commit.Change>> isShift =
        whole.changes().stream().collect(Collectors.groupingBy(change -> change.shift() != null));
    List<Commit.Change> shifts = isShift.getOrDefault(true, List.of());
    List<Key> keys = shifts.stream().map(Commit.Change::key).toList();
    if (!session.commitSharing(whole.with(isShift.getOrDefault(false, List.of())), keys)) {
      return false;
    }
    if (shifts.isEmpty()) {
      return true;
    }
    Outcome<?> reserved = errands.reserve(shifts, left).orElse(null);
    if (reserved instanceof Refused<?> refused) {
      throw new StoreException(StoreException.Problem.CONFLICT, refused.reason().message());
    }
    if (reserved instanceof Done<?>) {
      session.keep();
    }
    return reserved instanceof Done<?>;
  }

  private static boolean needsExactTotals(Slot slot) {
    return slot.leeway == null
        && (slot.value instanceof Shiftable || slot.stored instanceof Shiftable);
  }
}
