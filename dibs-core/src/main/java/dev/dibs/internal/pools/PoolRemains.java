package dev.dibs.internal.pools;

import dev.dibs.Code;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.rules.Chore;
import dev.dibs.internal.rules.NotYet;
import dev.dibs.internal.rules.Txn;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Kind;
import dev.dibs.store.Range;
import java.util.List;

/**
 * The units and rows of a deleted pool that one commit had no room to remove. Nobody sees them.
 * Until they are gone the pool's entry stays, marked as {@link PoolState#deleted}, and counts them.
 */
final class PoolRemains {
  private static final int MOST_A_COMMIT = 8_192;

  /** What the rest of the commit is given. */
  private static final int SPARE_KEYS = 16;

  private static final int UNIT_BYTES = 1_600;

  private PoolRemains() {}

  /** Removes as many of the units that a deleted pool still has as fit, and notes the rest. */
  static void remove(Txn txn, Key key, PoolState state) {
    String pool = key.path();
    int room = MOST_A_COMMIT;
    while (room > 1 && !txn.fits(room + SPARE_KEYS, (long) room * UNIT_BYTES)) {
      room /= 2;
    }
    long left = state.total();
    Range rest = Range.Prefixed.under(UnitState.KIND, pool);
    for (Entry unit; left > 0 && room > 0 && (unit = txn.first(rest)) != null; left--, room--) {
      txn.delete(unit.key());
      rest = rest.following(unit);
    }
    boolean rowsLeft = state.hasRows() && (left > 0 || !removeRows(txn, pool, room));
    if (left > 0 || rowsLeft) {
      txn.put(key, state.remains(txn, left));
    } else {
      txn.delete(key);
    }
  }

  /** Tells whether so many deletions were enough for all that describes the rows. */
  private static boolean removeRows(Txn txn, String pool, int room) {
    int left = room;
    for (Kind kind : List.of(Row.KIND, Section.KIND, RowName.KIND)) {
      Range rest = Range.Prefixed.under(kind, pool);
      for (Entry found; (found = txn.first(rest)) != null; rest = rest.following(found)) {
        if (left-- <= 0) {
          return false;
        }
        txn.delete(found.key());
      }
    }
    return true;
  }

  static Chore removing(Key pool) {
    return new Chore(pool) {
      @Override
      public boolean goesOn() {
        return true;
      }

      @Override
      protected void perform(Txn txn) {
        removeMore(txn, key);
      }
    };
  }

  /**
   * Has a call that needs the pool's name clear them, rather than wait for the next sweep. One that
   * has itself deleted the pool would wait for ever, and is refused.
   */
  static RuntimeException inTheWay(Txn txn, Key pool) {
    PoolState atStart = txn.getAtStart(pool, PoolState.class);
    if (atStart == null || !atStart.deleted()) {
      return new Refusal(
          Code.TOO_LARGE,
          pool + " had more units than one commit can remove: make it again in a later call");
    }
    return new NotYet(
        "the units of an earlier " + pool + " are still being removed",
        new NotYet.Help(pool, () -> txn.attempt(() -> removeMore(txn, pool))));
  }

  private static void removeMore(Txn txn, Key pool) {
    PoolState state = txn.get(pool, PoolState.class);
    if (state != null && state.deleted()) {
      remove(txn, pool, state);
    }
  }
}
