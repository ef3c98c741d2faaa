package dev.dibs.internal.supply;

import dev.dibs.Code;
import dev.dibs.Line;
import dev.dibs.Use;
import dev.dibs.internal.input.Check;
import dev.dibs.internal.input.Limits;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.Txn;
import dev.dibs.store.Key;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The rules of the setting {@code uses}: a part is an item that exists and has no parts itself. */
public final class Parts {
  private Parts() {}

  /** Validates the value of the setting. */
  static List<Use> checked(List<Use> parts) {
    Limits.atMost(parts.size(), Limits.PARTS, "parts in uses");
    Map<String, Use> bySku = new LinkedHashMap<>();
    for (Use part : parts) {
      String field = "uses[" + bySku.size() + "].";
      String sku = Check.name(field + "sku", part.sku());
      long quantity = Check.range(field + "quantity", part.quantity(), 1, Limits.QUANTITY);
      if (bySku.put(sku, new Use(sku, quantity)) != null) {
        throw Refusal.invalid(field + "sku", "is named twice");
      }
    }
    return List.copyOf(bySku.values());
  }

  /** Returns what one unit asks of its parts. */
  static List<Want> wants(List<Use> parts) {
    return parts.isEmpty()
        ? List.of()
        : parts.stream().map(part -> want(part.sku(), part.quantity())).toList();
  }

  static Key keyOf(String sku) {
    return want(sku, 1).key();
  }

  private static Want want(String sku, long quantity) {
    return Supplies.want(Line.item(sku, quantity));
  }

  /** Names what {@link #follow} will need to give the thing at a key these parts. */
  public static void load(Keys keys, Key thing, List<Use> parts) {
    if (!parts.isEmpty()) {
      keys.need(PartUse.key(thing.path()));
      Availability.loadParts(keys, wants(parts));
      parts.forEach(part -> keys.need(PartUse.key(part.sku())));
    }
  }

  /** Checks a change to the parts of the thing at a key, and keeps count of who uses each. */
  public static void follow(Txn txn, Key thing, Terms old, Terms next) {
    if (old.uses().equals(next.uses())) {
      return;
    }
    long wholes = next.uses().isEmpty() ? 0 : wholes(txn, thing);
    if (wholes > 0) {
      throw Refusal.invalid(
          "uses", "cannot be set: " + usedBy(thing, wholes) + ", and a part cannot have parts");
    }
    Set<String> dropped = new LinkedHashSet<>(old.uses().stream().map(Use::sku).toList());
    for (int i = 0; i < next.uses().size(); i++) {
      String sku = next.uses().get(i).sku();
      if (!dropped.remove(sku)) {
        requireUsable(txn, thing, keyOf(sku), "uses[" + i + "].sku");
        PartUse.add(txn, sku, 1);
      }
    }
    dropped.forEach(sku -> PartUse.add(txn, sku, -1));
  }

  private static void requireUsable(Txn txn, Key thing, Key part, String field) {
    if (part.equals(thing)) {
      throw Refusal.invalid(field, "must not be the item itself");
    }
    if (!txn.require(part, Offer.class).terms().uses().isEmpty()) {
      throw Refusal.invalid(field, "has parts of its own, and a part cannot have parts");
    }
  }

  /**
   * Lets go of the parts of a thing that is being deleted, or refuses if it is a part or awaited.
   */
  public static void beforeDeletion(Txn txn, Key thing, Terms terms) {
    if (terms.awaited() != null) {
      throw new Refusal(Code.IN_USE, "orders are waiting for " + thing);
    }
    long wholes = wholes(txn, thing);
    if (wholes > 0) {
      throw new Refusal(Code.IN_USE, usedBy(thing, wholes));
    }
    follow(txn, thing, terms, Terms.DEFAULT);
  }

  private static long wholes(Txn txn, Key thing) {
    return thing.equals(keyOf(thing.path())) ? PartUse.wholes(txn, thing.path()) : 0;
  }

  private static String usedBy(Key part, long wholes) {
    return part
        + " is a part of "
        + (wholes == 1 ? "an item, pool or calendar" : wholes + " items, pools or calendars");
  }
}
