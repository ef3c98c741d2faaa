package dev.dibs.internal.engine;

import dev.dibs.store.Key;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides on the cache and on the batches ahead, so its commit is its only round trip. Its sales
 * shift totals where the store can do that, and then pass whatever rivals have sold meanwhile.
 */
final class CachedBatch extends Batch {
  private final Set<Batch> builtOn = new LinkedHashSet<>();

  CachedBatch(Shared shared, Backlog.Draw draw, Slots slots, boolean guessing) {
    super(shared, draw, slots, guessing);
  }

  @Override
  boolean mayShift() {
    return shared.store.shifts();
  }

  @Override
  void plan() {
    discovery.run(jobs, true);
    decide();
    boolean writes = dirty();
    for (Slot slot : guarded()) {
      // A shift that moves nothing still writes the row, which is what keeps its bounds true.
      slot.written |= writes && slot.leeway != null;
      Batch holder = slot.holder;
      if (slot.origin == Slot.Origin.AHEAD && holder != null && !(writes && passes(slot, holder))) {
        builtOn.add(holder);
      }
    }
  }

  /** Two shifts of one key may land in either order. */
  private static boolean passes(Slot slot, Batch ahead) {
    Slot before = ahead.slots.existing(slot.key);
    return slot.leeway != null && before != null && before.leeway != null && !ahead.waits();
  }

  @Override
  void work() {}

  @Override
  Set<Batch> takeBuiltOn() {
    // A batch that kept them would keep every batch before it alive.
    Set<Batch> taken = new LinkedHashSet<>(builtOn);
    builtOn.clear();
    return taken;
  }

  @Override
  boolean holds(Key key) {
    Slot slot = slots.existing(key);
    return slot != null && slot.guarded;
  }

  @Override
  @Nullable Slot decided(Key key) {
    return failed() ? null : slots.existing(key);
  }

  @Override
  List<Slot> decidedSlots() {
    return failed() ? List.of() : guarded();
  }
}
