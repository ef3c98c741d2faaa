package dev.dibs.internal.stock;

import dev.dibs.Location;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.supply.Claim;
import dev.dibs.store.Key;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The sources of one claim during one step of its order. It keeps the claim's places among the
 * {@link Backorders}, and gathers what the step moves at each location.
 */
final class Allotment {
  private final Txn txn;
  private final Key key;
  private final ItemState item;
  private final Map<String, Source> sources = new LinkedHashMap<>();
  private final Map<String, Movement.Part> parts = new LinkedHashMap<>();

  Allotment(Txn txn, Key key, ItemState item, @Nullable Claim claim) {
    this.txn = txn;
    this.key = key;
    this.item = item;
    if (claim != null) {
      ItemDetail.sources(claim).forEach(this::put);
    }
  }

  private void put(Source source) {
    sources.put(source.place(), item.hasLocations() ? source.named() : source);
  }

  private Source at(String place) {
    return sources.getOrDefault(place, Source.emptyAt(item.hasLocations() ? place : null));
  }

  private void move(String place, long onHand, long held, long committed) {
    parts.merge(place, new Movement.Part(place, onHand, held, committed), Movement.Part::plus);
  }

  private Key shelf(String place) {
    return Locations.shelf(key, item, place);
  }

  /** Returns the locations that the step has moved. */
  List<Movement.Part> parts() {
    return item.hasLocations()
        ? parts.values().stream().filter(Movement.Part::moves).toList()
        : List.of();
  }

  ItemDetail detail(List<String> only) {
    return ItemDetail.of(
        only, sources.values().stream().filter(source -> source.quantity() > 0).toList());
  }

  /**
   * Makes the open units at each place those of a plan.
   *
   * @param wasBought whether the units that it had were bought, and not only held
   * @param bought the same for those that it will have
   */
  void promise(Map<String, Long> plan, boolean wasBought, boolean bought) {
    plan.keySet().forEach(place -> put(at(place)));
    for (Source source : List.copyOf(sources.values())) {
      long had = source.open();
      long has = plan.getOrDefault(source.place(), 0L);
      put(
          has > had
              ? grown(source, has - had)
              : giveUp(source, had - has).plus(has - had, 0, 0, 0));
      long committed = (bought ? has : 0) - (wasBought ? had : 0);
      move(source.place(), 0, has - had - committed, committed);
    }
  }

  /** What is not on the shelf joins the queue, together with all of the source that still waits. */
  private Source grown(Source source, long units) {
    Source grown = source.plus(units, 0, 0, 0);
    Key shelf = shelf(source.place());
    if (!ItemState.roughly(txn, shelf).takesBackorders()) {
      return grown;
    }
    long missing = units - Locations.above(txn, shelf, 0, units);
    if (missing == 0) {
      return grown;
    }
    // The queue goes by the stored level, so no note may stand in for this sale.
    txn.relyExactly(key);
    return Backorders.join(txn, key, grown, Backorders.waiting(txn, key, source) + missing);
  }

  /** Units that a source gives up are first those in the queue. */
  private Source giveUp(Source source, long units) {
    return Backorders.reduce(txn, key, source, source.queued() - units);
  }

  /**
   * Returns how many of so many units can ship: from where they are promised, or from one place.
   */
  long shippable(long wanted, @Nullable String from) {
    if (from == null) {
      long units = 0;
      for (Source source : sources.values()) {
        units += ready(source);
      }
      return Math.min(wanted, units);
    }
    long own = Math.min(wanted, ready(at(from)));
    boolean sells = !ItemState.require(txn, shelf(from)).terms().paused();
    return own + (sells ? Locations.above(txn, shelf(from), 0, wanted - own) : 0);
  }

  /** Backordered or missing units cannot ship. */
  private long ready(Source source) {
    if (item.terms().untracked()) {
      return source.open();
    }
    return source.open() == 0
        ? 0
        : Math.min(
            ItemState.require(txn, shelf(source.place())).onHand(),
            source.open() - Backorders.waiting(txn, key, source));
  }

  /** Ships units that are {@link #shippable}. */
  void ship(long units, @Nullable String from) {
    if (from != null) {
      long elsewhere = Math.max(0, units - at(from).open());
      for (Map.Entry<String, Long> gone : lastOpen(elsewhere, from).entrySet()) {
        put(giveUp(at(gone.getKey()), gone.getValue()).plus(-gone.getValue(), 0, 0, 0));
        move(gone.getKey(), 0, 0, -gone.getValue());
      }
      put(at(from).plus(elsewhere, 0, 0, 0));
      move(from, 0, 0, elsewhere);
      ship(at(from), units);
      return;
    }
    long rest = units;
    for (Source source : List.copyOf(sources.values())) {
      long here = rest == 0 ? 0 : Math.min(rest, ready(source));
      ship(source, here);
      rest -= here;
    }
  }

  private void ship(Source source, long units) {
    put(Backorders.reduce(txn, key, source, source.open() - units).plus(0, units, 0, 0));
    move(source.place(), -units, 0, -units);
  }

  /** Promises shipped units again, at one place or else where they came from. */
  void unship(long units, @Nullable String to) {
    firstOut(units, to)
        .forEach(
            (place, here) -> {
              String shelf = to != null ? to : orFirst(place);
              put(at(place).plus(-here, -here, 0, 0));
              put(at(shelf).plus(here, 0, 0, 0));
              move(shelf, here, 0, here);
            });
  }

  void refund(long units) {
    lastOpen(units, null)
        .forEach(
            (place, here) -> {
              put(giveUp(at(place), here).plus(0, 0, here, 0));
              move(place, 0, 0, -here);
            });
  }

  /** Chooses open units to let go of: those in a queue, and then those of the last sources. */
  private Map<String, Long> lastOpen(long units, @Nullable String except) {
    List<Source> others = new ArrayList<>(sources.values());
    others.removeIf(source -> source.place().equals(except));
    Map<String, Long> chosen = new LinkedHashMap<>();
    long rest = units;
    for (boolean queued : new boolean[] {true, false}) {
      for (int i = others.size() - 1; i >= 0; i--) {
        Source source = others.get(i);
        long here = Math.min(rest, queued ? source.queued() : source.open() - source.queued());
        if (here > 0) {
          chosen.merge(source.place(), here, Long::sum);
          rest -= here;
        }
      }
    }
    return chosen;
  }

  /** Takes back shipped units, and restocks them at one place or else where they came from. */
  void takeBack(long units, @Nullable String to, boolean restock) {
    firstOut(units, to)
        .forEach(
            (place, here) -> {
              put(at(place).plus(0, 0, 0, here));
              move(to != null ? to : orFirst(place), restock ? here : 0, 0, 0);
            });
  }

  /** Chooses shipped units that come back: those from a preferred place, and then the first. */
  private Map<String, Long> firstOut(long units, @Nullable String preferred) {
    Map<String, Long> chosen = new LinkedHashMap<>();
    long rest = units;
    for (boolean best : new boolean[] {true, false}) {
      for (Source source : sources.values()) {
        long here = Math.min(rest, source.out());
        if (here > 0 && Objects.equals(preferred, source.place()) == best) {
          chosen.put(source.place(), here);
          rest -= here;
        }
      }
    }
    return chosen;
  }

  /** Shipped units can outlive their location. They then go to the one that is tried first. */
  private String orFirst(String place) {
    Directory directory = Directory.of(txn, key, item.spread());
    if (directory.has(place)) {
      return place;
    }
    return item.hasLocations() ? directory.name(0) : Location.DEFAULT;
  }
}
