package dev.dibs.simulation.model;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** A pool. */
record Tray(String name, String life, long version, Set<String> units, Rules rules) {
  static Tray find(Turn turn, String name) {
    return turn.get(Model.Sort.POOL, name, Tray.class);
  }

  /** Returns the order that has each taken unit. */
  Map<String, Purchase> owners(Turn turn) {
    Map<String, Purchase> owners = new HashMap<>();
    for (Purchase order : turn.model().purchases()) {
      order.has(Thing.pool(name)).units().forEach(unit -> owners.put(unit, order));
    }
    return owners;
  }

  Set<String> free(Turn turn) {
    Set<String> free = new TreeSet<>(units);
    free.removeAll(owners(turn).keySet());
    return free;
  }

  /** Stores the next version. */
  @CanIgnoreReturnValue
  Tray next(Turn turn, Set<String> added, Set<String> removed, Rules nextRules) {
    Set<String> all = new TreeSet<>(units);
    all.addAll(added);
    all.removeAll(removed);
    Tray tray = new Tray(name, life, version + 1, all, nextRules);
    turn.put(Model.Sort.POOL, name, tray);
    return tray;
  }

  View view(Turn turn) {
    return View.of(life, name, version, (long) units.size(), (long) free(turn).size(), rules);
  }
}
