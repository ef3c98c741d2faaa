package dev.dibs.internal.pools;

import dev.dibs.SeatMap;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.NotYet;
import dev.dibs.internal.rules.Txn;
import dev.dibs.store.Entity;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Portion;
import dev.dibs.store.Source;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The units of one pool during one decision, whether they are seats in rows or stand alone. It
 * writes nothing until it is {@linkplain #save saved}, so a check can try changes out.
 */
final class Seating {
  private final Txn txn;
  private final String pool;
  private Layout layout;
  private final Map<Integer, Row> rows = new TreeMap<>();
  private final Map<Integer, Section> sections = new TreeMap<>();
  private final List<Map.Entry<Key, UnitState>> loose = new ArrayList<>();

  Seating(Txn txn, String pool, PoolState state) {
    this.txn = txn;
    this.pool = pool;
    this.layout = state.layoutOrNone();
  }

  /** Names a pool and some of its units, and the rows and sections that those lead to. */
  static void load(Keys keys, Key pool, List<String> units) {
    keys.need(pool);
    PoolState state = units.isEmpty() ? null : keys.peek(pool, PoolState.class);
    for (String unit : units) {
      Key key = UnitState.key(pool.path(), unit);
      keys.need(key);
      UnitState stored = state != null && state.hasRows() ? keys.peek(key, UnitState.class) : null;
      if (stored != null && stored.row() != null) {
        keys.need(Row.key(pool.path(), stored.row()));
        keys.need(Section.key(pool.path(), stored.row() / Section.ROWS));
      }
    }
  }

  /** Names where a party is likely to sit. Rivals may have filled that section by now. */
  static void loadBest(Keys keys, String pool, Layout layout, long party) {
    int best = Layout.firstWith(layout.sections(), party);
    if (best >= 0) {
      keys.need(Section.key(pool, best));
      if (best + 1 < layout.sections().size()) {
        keys.need(Section.key(pool, best + 1));
      }
      keys.expect(Row.all(pool), 1);
    }
  }

  /** Returns entries of units in which each seat has the state that its row gives it. */
  static List<Entry> resolved(Source source, List<Entry> units) {
    Map<Key, List<Integer>> byRow = new LinkedHashMap<>();
    for (int i = 0; i < units.size(); i++) {
      Integer row = ((UnitState) units.get(i).value()).row();
      if (row != null) {
        Key key = Row.key(units.get(i).key().name(), row);
        byRow.computeIfAbsent(key, unused -> new ArrayList<>()).add(i);
      }
    }
    List<Entry> resolved = new ArrayList<>(units);
    for (List<Key> rest = List.copyOf(byRow.keySet()); !rest.isEmpty(); ) {
      Portion loaded = source.loadEach(rest, Portion.BYTES);
      Map<Key, Entry> found = loaded.byKey();
      int covered = loaded.covered(rest);
      for (Key key : rest.subList(0, covered)) {
        Entry row = found.get(key);
        for (int i : byRow.getOrDefault(key, List.of())) {
          Entry unit = units.get(i);
          UnitState state =
              ((UnitState) unit.value())
                  .resolved(unit.key(), unused -> row == null ? null : row.value());
          resolved.set(i, new Entry(unit.key(), unit.stamp(), state));
        }
      }
      rest = rest.subList(covered, rest.size());
    }
    return resolved;
  }

  Layout layout() {
    return layout;
  }

  /** Returns who has a unit, or refuses. It does not see unsaved changes to a unit in no row. */
  UnitState stateOf(String unit) {
    UnitState stored = UnitState.require(txn, pool, unit);
    if (stored.row() == null) {
      return stored;
    }
    Row row = row(stored.row());
    return row.at(placeOf(row, unit));
  }

  /** Gives a unit to an order, frees it or blocks it. */
  void set(String unit, UnitState state) {
    Integer number = layout.rows() == 0 ? null : UnitState.require(txn, pool, unit).row();
    if (number == null) {
      loose.add(Map.entry(UnitState.key(pool, unit), state));
      return;
    }
    Row row = row(number);
    String orderId = state.orderId();
    char letter =
        orderId != null ? SeatMap.TAKEN : state.blocked() ? SeatMap.BLOCKED : SeatMap.FREE;
    put(number, row.with(placeOf(row, unit), letter, orderId == null ? "" : orderId));
  }

  /** Deletes a unit at once. A seat leaves a gap, so those beside it do not become neighbours. */
  void remove(String unit) {
    Integer number = UnitState.require(txn, pool, unit).row();
    if (number != null) {
      Row row = row(number);
      put(number, row.with(placeOf(row, unit), SeatMap.REMOVED, ""));
    }
    txn.delete(UnitState.key(pool, unit));
  }

  /** Returns those of some units that are seats. */
  List<String> seatsAmong(Collection<String> units) {
    return layout.rows() == 0
        ? List.of()
        : units.stream().filter(unit -> UnitState.require(txn, pool, unit).row() != null).toList();
  }

  /**
   * Takes neighbours, of which {@link Layout#longest} says that there are enough.
   *
   * @param own seats that the order has just let go. It stays on them if there is room around them
   */
  List<String> takeTogether(int party, List<String> own, String orderId) {
    Set<String> kept = Set.copyOf(own);
    for (int number : rowsOf(own)) {
      int place = row(number).placeKeeping(party, kept);
      if (place >= 0) {
        return take(number, place, party, orderId);
      }
    }
    int number = bestRow(party);
    return take(number, row(number).placeFor(party), party, orderId);
  }

  /** Takes up to so many seats, from the best rows and in seat order. */
  List<String> takeBest(long most, String orderId) {
    List<String> taken = new ArrayList<>();
    while (taken.size() < most && layout.longest() > 0) {
      int number = bestRow(1);
      taken.addAll(take(number, row(number).states().indexOf(SeatMap.FREE), 1, orderId));
    }
    return taken;
  }

  private List<String> take(int number, int first, int count, String orderId) {
    Row row = row(number);
    requireInStep(first >= 0);
    for (int place = first; place < first + count; place++) {
      row = row.with(place, SeatMap.TAKEN, orderId);
    }
    put(number, row);
    return row.seats().subList(first, first + count);
  }

  private int bestRow(int party) {
    int section = Layout.firstWith(layout.sections(), party);
    int within = section < 0 ? -1 : Layout.firstWith(section(section).rows(), party);
    requireInStep(within >= 0);
    int number = section * Section.ROWS + within;
    // The batch's next orders will want the rows behind it, and a scan brings them along.
    txn.first(Row.all(pool).from(number == 0 ? null : Row.key(pool, number - 1)));
    return number;
  }

  private Set<Integer> rowsOf(Collection<String> units) {
    Set<Integer> numbers = new TreeSet<>();
    for (String unit : units) {
      Integer number = UnitState.require(txn, pool, unit).row();
      if (number != null) {
        numbers.add(number);
      }
    }
    return numbers;
  }

  /**
   * Returns what a later step will write for the rows that were changed and those of some units.
   */
  Units.@Nullable Rows footprint(Collection<String> units) {
    if (layout.rows() == 0) {
      return null;
    }
    Set<Integer> numbers = rowsOf(units);
    numbers.addAll(rows.keySet());
    int heaviest = 0;
    for (int number : numbers) {
      heaviest = Math.max(heaviest, row(number).fullWeight());
    }
    return new Units.Rows(List.copyOf(numbers), heaviest);
  }

  Row row(int number) {
    Row changed = rows.get(number);
    Row row = changed != null ? changed : txn.get(Row.key(pool, number), Row.class);
    if (row == null || number >= layout.rows()) {
      throw outOfStep();
    }
    return row;
  }

  private Section section(int number) {
    if (number == layout.sections().size()) {
      return new Section(List.of());
    }
    Section changed = sections.get(number);
    Section section = changed != null ? changed : txn.get(Section.key(pool, number), Section.class);
    if (section == null) {
      throw outOfStep();
    }
    return section;
  }

  private int placeOf(Row row, String unit) {
    int place = row.seats().indexOf(unit);
    requireInStep(place >= 0);
    return place;
  }

  /** Replaces a row, or adds one behind the last, and brings the tree above it up to date. */
  void put(int number, Row row) {
    boolean added = number == layout.rows();
    int seats = layout.seats() + row.seats().size() - (added ? 0 : row(number).seats().size());
    int index = number / Section.ROWS;
    List<Integer> runs = section(index).rows();
    requireInStep(number % Section.ROWS <= runs.size());
    runs = Layout.with(runs, number % Section.ROWS, row.longest());
    rows.put(number, row);
    sections.put(index, new Section(runs));
    layout =
        new Layout(
            layout.rows() + (added ? 1 : 0),
            seats,
            layout.blocked(),
            layout.revision(),
            Layout.with(layout.sections(), index, Layout.longest(runs)));
  }

  /** Writes the units, rows and sections that have changed, and returns the pool's new layout. */
  Layout save() {
    loose.forEach(unit -> txn.put(unit.getKey(), unit.getValue()));
    rows.entrySet().removeIf(row -> isStored(Row.key(pool, row.getKey()), row.getValue()));
    if (rows.isEmpty()) {
      return layout;
    }
    rows.forEach((number, row) -> txn.put(Row.key(pool, number), row.revised()));
    sections.entrySet().removeIf(one -> isStored(Section.key(pool, one.getKey()), one.getValue()));
    sections.forEach((number, section) -> txn.put(Section.key(pool, number), section));
    return new Layout(
        layout.rows(),
        layout.seats(),
        layout.blocked(),
        layout.revision() + rows.size(),
        layout.sections());
  }

  private boolean isStored(Key key, Entity value) {
    return value.equals(txn.get(key, Entity.class));
  }

  private void requireInStep(boolean agree) {
    if (!agree) {
      throw outOfStep();
    }
  }

  /** The pool may come from a cache and its rows from the store, with a rival's commit between. */
  private NotYet outOfStep() {
    return new NotYet("the rows of pool '" + pool + "' changed while they were read");
  }
}
