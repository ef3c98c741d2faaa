package dev.dibs.internal.pools;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.dibs.Order;
import dev.dibs.Unit;
import dev.dibs.internal.Json;
import dev.dibs.internal.kinds.Descriptor;
import dev.dibs.internal.orders.OrderState;
import dev.dibs.internal.rules.NotYet;
import dev.dibs.internal.rules.Txn;
import dev.dibs.store.Entity;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A unit as it is stored. Whether it is held or sold is its order's to say, so that confirming
 * writes no unit.
 *
 * @param orderId the order that has it, or null
 * @param row the number of a seat's row. That row then has the seat's state, so a sale writes no
 *     unit
 */
public record UnitState(
    @Nullable String orderId,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean blocked,
    @Nullable Integer row)
    implements Entity {
  public static final Descriptor KIND =
      Descriptor.of('u', "unit", UnitState.class).auditedBy(PoolAudit::enterUnits).build();

  public static final UnitState FREE = new UnitState(null);
  static final UnitState BLOCKED = new UnitState(null, true, null);

  /** A unit that this order has, or a free one. */
  public UnitState(@Nullable String orderId) {
    this(orderId, false, null);
  }

  static UnitState inRow(int row) {
    return new UnitState(null, false, row);
  }

  /** Returns the unit's state, from its row if it is a seat. One that has just gone is blocked. */
  UnitState resolved(Key key, Function<Key, @Nullable Entity> rows) {
    if (row == null) {
      return this;
    }
    return rows.apply(Row.key(key.name(), row)) instanceof Row seats
            && seats.seats().contains(key.part())
        ? seats.at(seats.seats().indexOf(key.part()))
        : BLOCKED;
  }

  /** Returns the key of a unit. */
  public static Key key(String pool, String unit) {
    return Key.of(KIND, pool, unit);
  }

  /** Returns a unit, or refuses. */
  static UnitState require(Txn txn, String pool, String unit) {
    return txn.require(key(pool, unit), UnitState.class);
  }

  /** Returns the range of a pool's free units. */
  public static Range.Tagged free(String pool) {
    return new Range.Tagged(KIND, pool, null);
  }

  /** Takes {@code count} of the free units that the pool says it has, and returns their names. */
  static List<String> takeAny(Txn txn, String pool, PoolState state, long count, String orderId) {
    List<String> taken = new ArrayList<>();
    UnitState owned = new UnitState(orderId);
    String cursor = state.cursor();
    Range rest =
        txn.apartFromRivals(
            free(pool).from(cursor == null ? null : key(pool, cursor)),
            state.available(),
            state.reserved() > 0);
    boolean fromStart = rest.after() == null;
    while (taken.size() < count) {
      Entry found = txn.first(rest);
      if (found != null) {
        txn.put(found.key(), owned);
        taken.add(found.key().part());
        rest = rest.following(found);
      } else if (fromStart) {
        throw new NotYet("the free units of pool '" + pool + "' are not listed yet");
      } else {
        fromStart = true;
        rest = free(pool);
      }
    }
    return taken;
  }

  Unit view(Key key, @Nullable OrderState order) {
    Unit.State state;
    if (orderId == null) {
      state = blocked ? Unit.State.BLOCKED : Unit.State.FREE;
    } else {
      boolean sold = order != null && order.state() == Order.State.CONFIRMED;
      state = sold ? Unit.State.SOLD : Unit.State.HELD;
    }
    return new Unit(key.name(), key.part(), state, orderId);
  }

  @Override
  public @Nullable String tag(Key key) {
    return equals(FREE) ? key.name() : null;
  }

  @Override
  public int weight() {
    return 20 + Json.weight(orderId);
  }

  @Override
  public boolean worthCaching() {
    return false;
  }
}
