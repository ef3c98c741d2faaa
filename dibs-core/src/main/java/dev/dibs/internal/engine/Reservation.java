package dev.dibs.internal.engine;

import dev.dibs.Code;
import dev.dibs.Done;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.rules.Chore;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.Txn;
import dev.dibs.store.Commit;
import dev.dibs.store.Key;
import dev.dibs.store.Shift;
import dev.dibs.store.Shiftable;
import java.util.List;
import java.util.Objects;

/** Makes the shifts that were decided inside a caller's transaction, if their bounds hold. */
final class Reservation extends Chore {
  private final List<Commit.Change> shifts;

  Reservation(List<Commit.Change> shifts) {
    super(shifts.get(0).key());
    this.shifts = shifts;
  }

  @Override
  public void load(Keys keys) {
    shifts.forEach(change -> keys.need(change.key()));
  }

  @Override
  public boolean commutes() {
    return true;
  }

  @Override
  public Done<Key> decide(Txn txn) {
    perform(txn);
    return Done.changed(key);
  }

  @Override
  protected void perform(Txn txn) {
    for (Commit.Change change : shifts) {
      Shift shift = Objects.requireNonNull(change.shift());
      Shiftable assumed = (Shiftable) Objects.requireNonNull(change.before());
      Shiftable actual = txn.roughly(change.key(), Shiftable.class);
      if (!shift.admits(assumed, actual)) {
        txn.relyExactly(change.key());
        throw new Refusal(Code.VERSION_CONFLICT, change.key() + " changed meanwhile");
      }
      for (int gauge = 0; gauge < actual.gauges(); gauge++) {
        txn.rely(change.key(), gauge, shift.lowest()[gauge], shift.highest()[gauge]);
      }
      txn.put(
          change.key(),
          actual.shifted(assumed, (Shiftable) Objects.requireNonNull(change.value())));
    }
  }
}
