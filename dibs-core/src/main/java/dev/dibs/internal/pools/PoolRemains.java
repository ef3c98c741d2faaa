package dev.dibs.internal.pools;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.dibs.internal.kinds.Descriptor;
import dev.dibs.internal.kinds.Duty;
import dev.dibs.internal.kinds.Timing;
import dev.dibs.internal.rules.Chore;
import dev.dibs.internal.rules.Txn;
import dev.dibs.store.Entity;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Kind;
import dev.dibs.store.Range;
import java.time.Duration;
import java.util.List;

/** The units and rows of a deleted pool that one commit had no room to remove. Nobody sees them. */
public record PoolRemains(long units, @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean rows)
    implements Entity {
  public static final Descriptor KIND =
      Descriptor.of('x', "pool_remains", PoolRemains.class)
          .duty(Duty.every(Duration.ofSeconds(1), Timing.CLOCK, PoolRemains::removing))
          .build();

  private static final int MOST_A_COMMIT = 8_192;

  /** What the rest of the commit is given. */
  private static final int SPARE_KEYS = 16;

  private static final int UNIT_BYTES = 1_600;

  static Key key(String pool) {
    return Key.of(KIND, pool);
  }

  static boolean exist(Txn txn, String pool) {
    return txn.get(key(pool), PoolRemains.class) != null;
  }

  /** Removes as many of the units that a deleted pool still has as fit, and notes the rest. */
  static void remove(Txn txn, String pool, long units, boolean rows) {
    int room = MOST_A_COMMIT;
    while (room > 1 && !txn.fits(room + SPARE_KEYS, (long) room * UNIT_BYTES)) {
      room /= 2;
    }
    long left = units;
    Range rest = Range.Prefixed.under(UnitState.KIND, pool);
    for (Entry unit; left > 0 && room > 0 && (unit = txn.first(rest)) != null; left--, room--) {
      txn.delete(unit.key());
      rest = rest.following(unit);
    }
    boolean rowsLeft = rows && (left > 0 || !removeRows(txn, pool, room));
    if (left > 0 || rowsLeft) {
      txn.put(key(pool), new PoolRemains(left, rowsLeft));
    } else if (exist(txn, pool)) {
      txn.delete(key(pool));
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

  private static Chore removing(Key remainsKey) {
    return new Chore(remainsKey) {
      @Override
      public boolean goesOn() {
        return true;
      }

      @Override
      protected void perform(Txn txn) {
        PoolRemains remains = txn.get(key, PoolRemains.class);
        if (remains != null) {
          remove(txn, key.path(), remains.units, remains.rows);
        }
      }
    };
  }

  @Override
  public int weight() {
    return 48;
  }

  /** At once. */
  @Override
  public long due() {
    return 1;
  }

  @Override
  public boolean worthCaching() {
    return false;
  }
}
