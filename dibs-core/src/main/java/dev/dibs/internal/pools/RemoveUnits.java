package dev.dibs.internal.pools;

import dev.dibs.Code;
import dev.dibs.Done;
import dev.dibs.Pool;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.rules.IfMatch;
import dev.dibs.internal.rules.Txn;
import java.util.List;

/** Removes free units from a pool, all or none. */
public final class RemoveUnits extends PoolCommand {
  public RemoveUnits(String pool, IfMatch ifMatch, List<String> units) {
    super(pool, ifMatch, checked(units));
  }

  @Override
  public Done<Pool> decide(Txn txn) {
    PoolState old = current(txn);
    for (String unit : units) {
      String orderId = UnitState.require(txn, pool, unit).orderId();
      if (orderId != null) {
        throw new Refusal(Code.IN_USE, "order '" + orderId + "' has the unit '" + unit + "'");
      }
      txn.delete(UnitState.key(pool, unit));
    }
    return Done.changed(change(txn, old, old.terms(), -units.size()));
  }

  @Override
  public String name() {
    return "removeUnits";
  }

  @Override
  public List<?> meaning() {
    return List.of(pool, ifMatch, units);
  }

  @Override
  public List<?> parts() {
    return List.of("pool", "ifMatch", "units");
  }
}
