package dev.dibs.internal.stock;

import static dev.dibs.internal.notes.Noted.LEVEL;

import dev.dibs.Location;
import dev.dibs.Reason;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.kinds.Descriptor;
import dev.dibs.internal.notes.Note;
import dev.dibs.internal.notes.Notes;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.supply.Spread;
import dev.dibs.store.Key;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an item's locations in step with it.
 *
 * <p>The item has the totals, the version, the history and the notes. Each location is an entry of
 * its own, with its share of the figures. It has the form of an item, so that it is counted and
 * shifted by the same rules, but its version and its journal follow only its shelf. No location
 * changes unless its item does, by a {@link Movement} that names it.
 */
public final class Locations {
  public static final Descriptor KIND =
      Descriptor.of('q', "location", ItemState.class)
          .auditedBy(LocationAudit::enterLocations)
          .build();

  private Locations() {}

  static Key key(Key item, String location) {
    return Key.of(KIND, item.path(), location);
  }

  /** Returns the key of what holds the figures of a place: the item, if it has no locations. */
  static Key shelf(Key key, ItemState item, String name) {
    return item.hasLocations() ? key(key, name) : key;
  }

  /** Returns what can be ordered from a location. */
  static long available(ItemState location) {
    return location.terms().paused() ? 0 : location.available();
  }

  /** Returns what a location adds to {@link Spread#withheld}. */
  static long withheld(ItemState location) {
    return location.gauge(LEVEL) - available(location);
  }

  /** Returns how far a shelf's level is above a floor, or {@code wanted} if it is that far. */
  static long above(Txn txn, Key shelf, long floor, long wanted) {
    return Notes.above(txn, shelf, ItemState.roughly(txn, shelf), floor, wanted, Locations::drain);
  }

  /** Makes a shelf's figures the whole truth. What it reserved, its item reserved too. */
  static void drain(Txn txn, Key shelf) {
    Notes.drain(txn, ItemState.key(shelf.name()));
    ItemState state = ItemState.require(txn, shelf);
    if (state.reserved() > 0) {
      txn.put(shelf, state.withReserved(0));
    }
  }

  /** Reserves what a movement takes of each location, for a note. */
  static void reserve(Txn txn, Key item, Movement movement) {
    for (Movement.Part part : movement.parts()) {
      Key key = key(item, part.location());
      ItemState location = ItemState.roughly(txn, key);
      txn.reserve(key, location.withReserved(location.reserved() + part.held() + part.committed()));
    }
  }

  /** Lets go of what was reserved for a note that is being settled. */
  static void unreserve(Txn txn, Key item, Note note) {
    for (Note.Part part : note.taken() == 0 ? List.<Note.Part>of() : note.parts()) {
      Key key = key(item, part.place());
      ItemState location = ItemState.roughly(txn, key);
      txn.put(key, location.withReserved(location.reserved() - part.units()));
    }
  }

  /** Moves the locations that a movement names, and returns the item with its new spread. */
  static ItemState follow(Txn txn, Key key, ItemState item, Movement movement) {
    ItemState followed = item;
    for (Movement.Part part : movement.parts()) {
      Key at = key(key, part.location());
      ItemState before = ItemState.roughly(txn, at);
      ItemState after = before.promising(part.held(), part.committed());
      Movement ofShelf = movement.onShelfOf(part);
      if (ofShelf.touchesShelf()) {
        after = moveShelf(txn, at, after, ofShelf);
      } else {
        relyOnSameSpread(txn, at, before, after);
      }
      followed = replace(txn, key, followed, part.location(), before, after);
    }
    return followed;
  }

  private static ItemState moveShelf(Txn txn, Key at, ItemState before, Movement movement) {
    txn.relyExactly(at);
    ItemState after = before.after(movement, txn.now(), txn.clock().latest(), 0);
    if (after.onHand() < 0) {
      throw lacking(at, -movement.onHand(), before.onHand());
    }
    Margins.requireWithinLimit(txn, at, before, after, "quantity");
    txn.journal(at, new StockChange(at, before, after, movement, txn.now()));
    return after;
  }

  /** While a location sells and has units left, its level and what it has available move as one. */
  private static void relyOnSameSpread(Txn txn, Key at, ItemState before, ItemState after) {
    long rise = after.gauge(LEVEL) - before.gauge(LEVEL);
    if (rise == 0) {
      return;
    }
    if (available(before) == 0 || available(after) == 0) {
      txn.relyExactly(at);
    } else {
      txn.rely(at, LEVEL, before.soldOutLevel() + 1 - Math.min(0, rise), Long.MAX_VALUE);
    }
  }

  /**
   * Writes a location that the item's directory lists, and returns the item with its new spread.
   *
   * @param before null for a new one
   */
  static ItemState replace(
      Txn txn, Key key, ItemState item, String name, @Nullable ItemState before, ItemState after) {
    txn.put(key(key, name), after);
    Spread spread = item.spread();
    Spread next =
        before == null
            ? spread.plus(withheld(after), after.shortfall())
            : spread.plus(
                withheld(after) - withheld(before), after.shortfall() - before.shortfall());
    boolean stocked = available(after) > 0;
    if (stocked != (before != null && available(before) > 0)) {
      BitSet bits = spread.bits();
      bits.set(Directory.of(txn, key, spread).indexOf(name), stocked);
      next = next.listing(spread.revision(), spread.count(), bits);
    }
    if (next.equals(spread)) {
      return item;
    }
    txn.relyExactly(key);
    return item.withSpread(next);
  }

  /** Returns the location that a call means, where it may name none unless there are several. */
  static String meant(Txn txn, Key key, ItemState item, @Nullable String name) {
    Directory directory = Directory.of(txn, key, item.spread());
    if (name == null) {
      if (directory.size() > 1) {
        throw Refusal.invalid(
            "location", "is required: " + key + " has " + directory.size() + " locations");
      }
      return item.hasLocations() ? directory.name(0) : Location.DEFAULT;
    }
    if (item.hasLocations() ? !directory.has(name) : !name.equals(Location.DEFAULT)) {
      throw Refusal.notFound(key(key, name));
    }
    return name;
  }

  /** Refuses unless a shelf has this many units that nobody was promised. */
  static void requireFree(Txn txn, Key shelf, long units) {
    long free = above(txn, shelf, 0, units);
    if (free < units) {
      throw lacking(shelf, units, free);
    }
  }

  private static Refusal lacking(Key shelf, long requested, long available) {
    String location = shelf.kind() == KIND ? shelf.part() : null;
    return new Refusal(
        new Reason.OutOfStock(
            List.of(new Reason.Shortage(shelf.name(), null, requested, available, location))));
  }
}
