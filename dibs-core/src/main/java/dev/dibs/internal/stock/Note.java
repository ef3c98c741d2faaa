package dev.dibs.internal.stock;

import dev.dibs.internal.Json;
import dev.dibs.internal.rules.Chore;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.Txn;
import dev.dibs.store.Entity;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Kind;
import dev.dibs.store.Range;
import java.util.Map;

/**
 * What a confirmation inside a caller's transaction owes the items. It did not lock them, so their
 * units stay {@code held} until the engine settles the note, and views allow for that.
 *
 * @param units how many of each sku were confirmed
 */
public record Note(long at, Map<String, Long> units) implements Entity {
  static final Range.Prefixed ALL = Range.Prefixed.all(Kind.NOTE);

  /** Returns the key of an order's note. */
  public static Key key(String orderId) {
    return Key.of(Kind.NOTE, orderId);
  }

  /** Moves the units of the note at {@code key}, if there is one, from held to committed. */
  public static void settle(Txn txn, Key key) {
    Note note = txn.get(key, Note.class);
    if (note == null) {
      return;
    }
    note.units.forEach(
        (sku, units) -> {
          Key item = ItemState.key(sku);
          Movement movement =
              new Movement(Movement.Type.CONFIRMED, key.path(), 0, -units, units, units, null);
          StockChange.apply(txn, item, ItemState.roughly(txn, item), movement);
        });
    txn.delete(key);
  }

  /** Returns the chore that settles a note. */
  public static Chore settling(Key noteKey) {
    return new Chore(noteKey) {
      @Override
      public void load(Keys keys) {
        Note note = keys.peek(key, Note.class);
        if (note != null) {
          note.units.keySet().forEach(sku -> keys.need(ItemState.key(sku)));
        }
      }

      @Override
      protected void perform(Txn txn) {
        settle(txn, key);
      }
    };
  }

  /** Returns how many of an item's held units are confirmed by notes. */
  static long unsettled(Txn txn, String sku, ItemState item) {
    if (!txn.joinable() || item.held() == 0) {
      return 0;
    }
    long units = 0;
    for (Entry found = txn.first(ALL); found != null; found = txn.first(ALL.from(found.key()))) {
      // Only the notes that count are read, and so guarded.
      if (((Note) found.value()).units.containsKey(sku)) {
        Note note = txn.get(found.key(), Note.class);
        units += note == null ? 0 : note.units.getOrDefault(sku, 0L);
      }
    }
    return units;
  }

  @Override
  public int weight() {
    return 40 + 20 * units.size() + Json.weight(units.keySet());
  }

  @Override
  public long due() {
    return at;
  }

  @Override
  public boolean worthCaching() {
    return false;
  }
}
