package dev.dibs.internal.stock;

import dev.dibs.Location;
import dev.dibs.internal.notes.Notes;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.NotYet;
import dev.dibs.internal.rules.Txn;
import dev.dibs.store.Key;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The {@code locations} of an item's view. */
final class LocationViews {
  /**
   * Every view lists up to this many. Beyond it only a read of the one item does, or a list would
   * hold a million, and each receipt of an adjustment a thousand.
   */
  static final int ALWAYS_SHOWN = 20;

  /** The keys that a read of an item may need besides its locations. */
  private static final int OTHER_KEYS = 30;

  private LocationViews() {}

  /** Names what {@link #of} will need. */
  static void load(Keys keys, Key key, @Nullable ItemState item, boolean all) {
    Directory directory = Directory.peek(keys, key, item);
    if (all || directory.size() <= ALWAYS_SHOWN) {
      directory.places().forEach(place -> keys.need(Locations.key(key, place.name())));
    }
  }

  /**
   * Returns the locations of an item as it is stored, with what its notes owe them.
   *
   * @param named those to show if there are many, or null to show all
   */
  static List<Location> of(Txn txn, Key key, ItemState item, @Nullable Collection<String> named) {
    if (!item.hasLocations()) {
      return List.of();
    }
    Directory directory = Directory.of(txn, key, item.spread());
    boolean few = directory.size() <= ALWAYS_SHOWN;
    // A store that cannot read so many at one moment still shows them.
    boolean together = few || named != null || txn.fits(directory.size() + OTHER_KEYS);
    Map<String, ItemState> states = new LinkedHashMap<>();
    for (Directory.Place place : directory.places()) {
      if (few || named == null || named.contains(place.name())) {
        Key at = Locations.key(key, place.name());
        ItemState state = together ? txn.get(at, ItemState.class) : txn.glance(at, ItemState.class);
        if (state == null) {
          throw new NotYet(at + " has been deleted meanwhile");
        }
        states.put(place.name(), state);
      }
    }
    Notes.forEach(
        txn,
        key,
        item,
        (at, note) -> {
          for (Movement.Part part : Movement.of("", note).located().parts()) {
            states.computeIfPresent(
                part.location(), (name, state) -> state.promising(part.held(), part.committed()));
          }
        });
    return states.entrySet().stream()
        .map(at -> view(directory.places().get(directory.indexOf(at.getKey())), at.getValue()))
        .toList();
  }

  private static Location view(Directory.Place place, ItemState state) {
    return new Location(
        place.name(),
        state.onHand(),
        state.held(),
        state.committed(),
        Locations.available(state),
        state.shortfall(),
        state.mark() + state.markOffset(),
        place.priority(),
        state.terms().safetyStock(),
        state.terms().backorderLimit(),
        state.terms().paused());
  }
}
