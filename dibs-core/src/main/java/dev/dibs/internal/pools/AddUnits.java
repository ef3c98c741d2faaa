package dev.dibs.internal.pools;

import dev.dibs.Code;
import dev.dibs.Done;
import dev.dibs.Pool;
import dev.dibs.Settings;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.notes.Notes;
import dev.dibs.internal.rules.IfMatch;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.NotYet;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.supply.Parts;
import dev.dibs.internal.supply.Terms;
import dev.dibs.internal.supply.TermsPatch;
import dev.dibs.store.Key;
import java.util.List;

/** Adds units to a pool, which the first call creates. A unit that exists stays as it is. */
public final class AddUnits extends PoolCommand {
  private final TermsPatch settings;

  public AddUnits(String pool, IfMatch ifMatch, List<String> units, Settings settings) {
    super(pool, ifMatch, checked(units));
    this.settings = TermsPatch.forPool(settings);
  }

  @Override
  public void load(Keys keys) {
    super.load(keys);
    if (keys.peek(key, PoolState.class) == null) {
      keys.need(PoolRemains.key(pool));
    }
    Parts.load(keys, key, settings.uses());
  }

  @Override
  public Done<Pool> decide(Txn txn) {
    Notes.drain(txn, key);
    PoolState old = txn.get(key, PoolState.class);
    ifMatch.require(old == null ? null : old.etag());
    Terms terms = settings.applyTo(old == null ? Terms.DEFAULT : old.terms());
    if (old != null && !terms.equals(old.terms())) {
      throw new Refusal(
          Code.ALREADY_EXISTS, key + " exists with other settings: update the pool to change them");
    }
    if (old == null && PoolRemains.exist(txn, pool)) {
      throw new NotYet("the units of an earlier " + key + " are still being removed");
    }
    int added = 0;
    for (String unit : units) {
      Key unitKey = UnitState.key(pool, unit);
      if (txn.get(unitKey, UnitState.class) == null) {
        txn.put(unitKey, UnitState.FREE);
        added++;
      }
    }
    if (old == null) {
      Parts.follow(txn, key, Terms.DEFAULT, terms);
      return Done.created(
          change(txn, new PoolState(txn.newId(), 0, 0, 0, 0, 0, null, terms), terms, added));
    }
    return added == 0
        ? Done.unchanged(view(txn, old))
        : Done.changed(change(txn, old, terms, added));
  }

  @Override
  public String name() {
    return "addUnits";
  }

  @Override
  public int weight() {
    return super.weight() + settings.weight();
  }

  @Override
  public List<?> meaning() {
    return List.of(pool, ifMatch, units, settings.meaning());
  }

  @Override
  public List<?> parts() {
    return List.of("pool", "ifMatch", "units", "settings");
  }
}
