package dev.dibs.internal.stock;

import static dev.dibs.internal.notes.Noted.LEVEL;

import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.supply.Claim;
import dev.dibs.internal.supply.Want;
import dev.dibs.store.Key;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the locations that serve an order. One that has all of it on the shelf comes first.
 * Failing that, each line is served from one shelf, or from several, and only then by backorders.
 * Items without locations take no part in the choice.
 */
final class Routing {
  /**
   * Past this many locations, one that seems to have too few is passed over without a guard. That
   * can only cost a preference, and keeps the commit small.
   */
  private static final int MOST_GUARDED = 20;

  private final Txn txn;
  private final List<Demand> demands = new ArrayList<>(2);
  private final Set<Key> guarded = new HashSet<>();
  private boolean thorough;

  private Routing(Txn txn) {
    this.txn = txn;
  }

  /** Names the locations that a want is likely to need. */
  static void load(Keys keys, ItemWant want, ItemState item) {
    Directory directory = Directory.peek(keys, want.key(), item);
    if (!want.only().isEmpty()) {
      want.only().stream()
          .filter(directory::has)
          .forEach(name -> keys.need(Locations.key(want.key(), name)));
      return;
    }
    BitSet stocked = item.spread().bits();
    boolean firstFallsShort = false;
    for (int i = stocked.nextSetBit(0); i >= 0 && i < directory.size(); ) {
      Key at = Locations.key(want.key(), directory.name(i));
      if (firstFallsShort) {
        keys.need(at);
      } else {
        ItemState first = keys.peek(at, ItemState.class);
        if (first == null || first.gauge(LEVEL) - floor(first, true) >= want.quantity()) {
          return;
        }
        firstFallsShort = true;
      }
      i = stocked.nextSetBit(i + 1);
    }
  }

  /** Returns the wants, with a plan in each that is for an item with locations. */
  static List<Want> allocate(Txn txn, List<Want> wants, List<Claim> held, boolean split) {
    Routing routing = null;
    for (int i = 0; i < wants.size(); i++) {
      if (wants.get(i) instanceof ItemWant want) {
        ItemState item = ItemState.roughly(txn, want.key());
        if (item.hasLocations()) {
          routing = routing == null ? new Routing(txn) : routing;
          Claim had = held.stream().filter(claim -> claim.answers(want)).findAny().orElse(null);
          routing.demands.add(routing.new Demand(i, want, item, had));
        }
      }
    }
    if (routing == null) {
      return wants;
    }
    routing.choose(split);
    List<Want> planned = new ArrayList<>(wants);
    routing.demands.forEach(demand -> planned.set(demand.position, demand.planned()));
    return planned;
  }

  private void choose(boolean split) {
    if (demands.stream().allMatch(Demand::keepsWhatItHas)) {
      demands.forEach(Demand::gather);
      return;
    }
    List<Demand> open = demands.stream().filter(demand -> demand.units > 0).toList();
    // The item's own totals tell a line that is short, with no look at any location.
    open.forEach(Demand::checkTotals);
    if (open.stream().allMatch(demand -> demand.beyondTotals == 0)) {
      if (serveTogether(open, true)) {
        return;
      }
      if (!split) {
        serveTogetherOrFail(open);
        return;
      }
    }
    for (Demand demand : open) {
      if (demand.isHopeless()) {
        continue;
      }
      if (demand.keepsWhatItHas() || open.size() == 1 || !serveTogether(List.of(demand), true)) {
        demand.gather();
      }
    }
  }

  private boolean serveTogether(List<Demand> some, boolean fromShelf) {
    for (String name : some.get(0).candidates()) {
      Predicate<Demand> served = demand -> demand.isServedBy(name, fromShelf);
      if (some.stream().allMatch(demand -> demand.mayUse(name)) && some.stream().allMatch(served)) {
        some.forEach(demand -> demand.plan.put(name, demand.units));
        return true;
      }
    }
    return false;
  }

  /** A refusal says what is lacking at the location that has the most for the first line. */
  private void serveTogetherOrFail(List<Demand> all) {
    if (serveTogether(all, false)) {
      return;
    }
    thorough = true;
    if (serveTogether(all, false)) {
      return;
    }
    String best = null;
    long most = 0;
    for (String name : all.get(0).candidates()) {
      long there = all.get(0).upTo(name);
      if (there > most) {
        best = name;
        most = there;
      }
    }
    for (Demand demand : all) {
      demand.judgedAt = best;
      if (best != null) {
        demand.plan.put(best, demand.upTo(best));
      }
    }
  }

  /** Returns the level down to which a location sells, or sells what it has on the shelf. */
  private static long floor(ItemState location, boolean fromShelf) {
    return fromShelf ? Math.max(0, location.soldOutLevel()) : location.soldOutLevel();
  }

  /** One line, and the locations that it may be served from. */
  private final class Demand {
    final int position;
    final ItemWant want;
    final Directory directory;
    final BitSet stocked;

    /** How many units have to be promised. */
    final long units;

    /** What the order was promised before, at locations that the line still allows. */
    final Map<String, Long> own = new LinkedHashMap<>();

    final Map<String, Long> plan = new LinkedHashMap<>();
    final long growth;
    long beyondTotals;
    @Nullable String judgedAt;

    Demand(int position, ItemWant want, ItemState item, @Nullable Claim had) {
      this.position = position;
      this.want = want;
      this.directory = Directory.of(txn, want.key(), item.spread());
      this.stocked = item.spread().bits();
      if (!want.only().isEmpty() && want.only().stream().noneMatch(directory::has)) {
        throw Refusal.notFound(Locations.key(want.key(), want.only().get(0)));
      }
      long promised = 0;
      for (Source source : had == null ? List.<Source>of() : ItemDetail.sources(had)) {
        promised += source.open();
        if (source.open() > 0 && allows(source.place())) {
          own.put(source.place(), source.open());
        }
      }
      this.growth = want.quantity() - (had == null ? 0 : had.quantity());
      this.units = promised + growth;
    }

    private boolean allows(String name) {
      return want.only().isEmpty() || want.only().contains(name);
    }

    private boolean sells(String name) {
      int index = directory.indexOf(name);
      return index >= 0 && stocked.get(index) && allows(name);
    }

    boolean mayUse(String name) {
      return own.containsKey(name) || sells(name);
    }

    boolean keepsWhatItHas() {
      long kept = 0;
      for (long there : own.values()) {
        kept += there;
      }
      return units <= kept;
    }

    void checkTotals() {
      long soldOut = ItemState.roughly(txn, want.key()).soldOutLevel();
      beyondTotals = growth - Locations.above(txn, want.key(), soldOut, growth);
    }

    /** Tells whether the totals say all that a refusal needs. */
    boolean isHopeless() {
      return beyondTotals > 0 && want.only().isEmpty();
    }

    /** Returns where it has units already, and then the others that sell, the preferred first. */
    Iterable<String> candidates() {
      if (own.isEmpty() && want.only().isEmpty()) {
        return this::everyStocked;
      }
      List<String> names = new ArrayList<>(own.keySet());
      for (String name :
          want.only().isEmpty() ? (Iterable<String>) this::everyStocked : want.only()) {
        if (sells(name) && !own.containsKey(name)) {
          names.add(name);
        }
      }
      return names;
    }

    private Iterator<String> everyStocked() {
      return stocked.stream().mapToObj(directory::name).iterator();
    }

    boolean isServedBy(String name, boolean fromShelf) {
      long more = units - own.getOrDefault(name, 0L);
      if (more <= 0) {
        return true;
      }
      if (!sells(name)) {
        return false;
      }
      Key at = Locations.key(want.key(), name);
      if (!thorough && guarded.size() >= MOST_GUARDED && !guarded.contains(at)) {
        ItemState seen = txn.glance(at, ItemState.class);
        if (seen != null && seen.gauge(LEVEL) - floor(seen, fromShelf) < more) {
          return false;
        }
      }
      guarded.add(at);
      // Asking for the last of them needs no exact figure where there are too few.
      long floor = floor(ItemState.roughly(txn, at), fromShelf);
      return Locations.above(txn, at, floor + more - 1, 1) == 1;
    }

    /** Returns how many of its units one location could serve. */
    long upTo(String name) {
      long had = Math.min(units, own.getOrDefault(name, 0L));
      return had + spare(name, false, units - had);
    }

    private long spare(String name, boolean fromShelf, long wanted) {
      if (wanted == 0 || !sells(name)) {
        return 0;
      }
      Key at = Locations.key(want.key(), name);
      return Locations.above(txn, at, floor(ItemState.roughly(txn, at), fromShelf), wanted);
    }

    /** Keeps what it has, and adds what it can from shelves and then by backorders. */
    void gather() {
      long rest = units;
      for (Map.Entry<String, Long> had : own.entrySet()) {
        long kept = Math.min(rest, had.getValue());
        plan.put(had.getKey(), kept);
        rest -= kept;
      }
      for (boolean fromShelf : new boolean[] {true, false}) {
        for (Iterator<String> names = candidates().iterator(); rest > 0 && names.hasNext(); ) {
          String name = names.next();
          long added = plan.getOrDefault(name, 0L) - own.getOrDefault(name, 0L);
          long more = spare(name, fromShelf, added + rest) - added;
          if (more > 0) {
            plan.merge(name, more, Long::sum);
            rest -= more;
          }
        }
      }
    }

    Want planned() {
      long lacking = units;
      for (long there : plan.values()) {
        lacking -= there;
      }
      return want.planned(new ItemWant.Plan(plan, isHopeless() ? beyondTotals : lacking, judgedAt));
    }
  }
}
