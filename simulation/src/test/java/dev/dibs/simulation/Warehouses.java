package dev.dibs.simulation;

import dev.dibs.LocationSettings;
import dev.dibs.simulation.model.Amount;
import dev.dibs.simulation.model.Op;
import dev.dibs.simulation.model.OrderOps;
import dev.dibs.simulation.model.SiteOps;
import dev.dibs.simulation.model.StockOps;
import dev.dibs.simulation.model.Thing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The part of a workload that is about locations and backorders, in the runs that have it. */
final class Warehouses {
  private static final List<String> PLACES = List.of("default", "north", "south");

  private final Dice dice;
  private final boolean used;

  Warehouses(Dice dice, boolean allowed) {
    this.dice = dice;
    this.used = allowed && dice.percent(45);
  }

  boolean used() {
    return used;
  }

  /** Returns what gives most items their first locations. */
  List<Op> opening(List<String> skus) {
    List<Op> all = new ArrayList<>();
    for (String sku : skus) {
      if (used && dice.percent(70)) {
        all.add(new SiteOps.AddSite(sku, "north", dice.between(0, 12), settings()));
        all.add(new SiteOps.AddSite(sku, "south", dice.between(0, 12), settings()));
      }
    }
    return all;
  }

  Op next(String sku) {
    String place = dice.pick(PLACES);
    return switch (dice.below(10)) {
      case 0, 1 -> new SiteOps.AddSite(sku, place, dice.between(0, 6), settings());
      case 2, 3 -> new SiteOps.UpdateSite(sku, place, settings());
      case 4, 5 -> new SiteOps.DeleteSite(sku, place);
      case 6, 7 -> new SiteOps.Transfer(sku, place, dice.pick(PLACES), dice.between(1, 4));
      default -> new StockOps.Adjust(sku, dice.between(-4, 5), null, place, dice.percent(50));
    };
  }

  /** Returns a location for a call to name, or null. */
  String place(int percent) {
    return used && dice.percent(percent) ? dice.pick(PLACES) : null;
  }

  OrderOps.Wishes wishes(Map<Thing, Amount> wants) {
    Map<Thing, List<String>> only = new HashMap<>();
    for (Thing thing : wants.keySet()) {
      if (used && !thing.pool() && dice.percent(25)) {
        only.put(thing, List.of(dice.pick(PLACES), dice.pick(PLACES)).stream().distinct().toList());
      }
    }
    return new OrderOps.Wishes(only, used && dice.percent(25));
  }

  private LocationSettings settings() {
    return new LocationSettings(
        dice.percent(40) ? dice.between(-1, 1) : null,
        dice.percent(20) ? dice.between(0, 2) : null,
        dice.percent(40) ? dice.between(0, 6) : null,
        dice.percent(30) ? dice.percent(35) : null);
  }
}
