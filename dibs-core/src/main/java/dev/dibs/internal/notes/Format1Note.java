package dev.dibs.internal.notes;

import dev.dibs.internal.Json;
import dev.dibs.internal.rules.Chore;
import dev.dibs.internal.rules.Txn;
import dev.dibs.store.Entity;
import dev.dibs.store.Key;
import dev.dibs.store.Kind;
import java.util.Map;

/**
 * A confirmation as format 1 noted it: under the order's id, for all of its items. Any that a store
 * or a backup holds are split into {@link Note}s before anything else is done.
 *
 * @param units how many of each sku were confirmed
 */
public record Format1Note(long at, Map<String, Long> units) implements Entity {
  /** Returns the chore that splits the one at a key. */
  public static Chore splitting(Key at) {
    return new Chore(at) {
      @Override
      protected void perform(Txn txn) {
        Format1Note old = txn.get(key, Format1Note.class);
        if (old != null) {
          old.units.forEach(
              (sku, units) ->
                  Notes.leave(
                      txn, Key.of(Kind.ITEM, sku), key.path(), Note.Step.CONFIRMATION, units));
          txn.delete(key);
        }
      }
    };
  }

  @Override
  public int weight() {
    return 40 + 20 * units.size() + Json.weight(units.keySet());
  }

  @Override
  public long due() {
    return at;
  }
}
