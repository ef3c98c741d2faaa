package dev.dibs.internal.stock;

import dev.dibs.internal.Json;
import dev.dibs.internal.kinds.Descriptor;
import dev.dibs.internal.notes.Note;
import dev.dibs.internal.notes.Notes;
import dev.dibs.internal.rules.Chore;
import dev.dibs.internal.rules.Txn;
import dev.dibs.store.Entity;
import dev.dibs.store.Key;
import java.util.List;
import java.util.Map;

/**
 * A confirmation as format 1 noted it: under the order's id, for all of its items. Any that a store
 * or a backup holds are split into {@link Note}s before anything else is done.
 *
 * @param units how many of each sku were confirmed
 */
public record Format1Note(long at, Map<String, Long> units) implements Entity {
  public static final Descriptor KIND =
      Descriptor.of('n', "format_1_note", Format1Note.class)
          .replacedBy(Format1Note::splitting)
          .build();

  /** Returns the chore that splits the one at a key. */
  private static Chore splitting(Key at) {
    return new Chore(at) {
      @Override
      protected void perform(Txn txn) {
        Format1Note old = txn.get(key, Format1Note.class);
        if (old != null) {
          old.units.forEach(
              (sku, units) ->
                  Notes.leave(
                      txn,
                      Key.of(ItemState.KIND, sku),
                      key.path(),
                      Note.Step.CONFIRMATION,
                      units,
                      List.of()));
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
