package dev.dibs.internal.pools;

import dev.dibs.internal.kinds.Descriptor;
import dev.dibs.internal.kinds.Duty;
import dev.dibs.internal.kinds.Timing;
import dev.dibs.internal.rules.Chore;
import dev.dibs.internal.rules.Txn;
import dev.dibs.store.Entity;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Range;
import java.time.Duration;

/** The units of a deleted pool that one commit had no room to remove. Nobody sees them. */
public record PoolRemains(long units) implements Entity {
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
  static void remove(Txn txn, String pool, long units) {
    int room = MOST_A_COMMIT;
    while (room > 1 && !txn.fits(room + SPARE_KEYS, (long) room * UNIT_BYTES)) {
      room /= 2;
    }
    long left = units;
    Range rest = Range.Prefixed.under(UnitState.KIND, pool);
    for (Entry unit; left > 0 && room-- > 0 && (unit = txn.first(rest)) != null; left--) {
      txn.delete(unit.key());
      rest = rest.following(unit);
    }
    if (left > 0) {
      txn.put(key(pool), new PoolRemains(left));
    } else if (exist(txn, pool)) {
      txn.delete(key(pool));
    }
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
          remove(txn, key.path(), remains.units);
        }
      }
    };
  }

  @Override
  public int weight() {
    return 32;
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
