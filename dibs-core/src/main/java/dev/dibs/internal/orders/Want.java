package dev.dibs.internal.orders;

import dev.dibs.Line;
import dev.dibs.Reason;
import dev.dibs.internal.input.Check;
import dev.dibs.internal.input.Limits;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.pools.PoolState;
import dev.dibs.internal.pools.UnitState;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.stock.ItemState;
import dev.dibs.store.Entity;
import dev.dibs.store.Key;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that a request asks of one item or pool.
 *
 * @param named the units asked for by name; the rest of the quantity may be any
 */
record Want(Key key, long quantity, List<String> named) {

  /** Validates lines and sums those on the same thing, in the order of first mention. */
  static List<Want> of(List<Line> lines) {
    if (lines.isEmpty()) {
      throw Refusal.invalid("lines", "must not be empty");
    }
    if (lines.size() == 1) {
      return List.of(withinUnitLimit(of(0, lines.get(0))));
    }
    long named = lines.stream().filter(Line.Named.class::isInstance).count();
    Limits.atMost(named, Limits.ORDER_UNITS, "named units an order");
    Limits.atMost(lines.size() - named, Limits.ORDER_LINES, "lines an order");
    Map<Key, List<Want>> byThing = new LinkedHashMap<>();
    for (int i = 0; i < lines.size(); i++) {
      Want want = of(i, lines.get(i));
      byThing.computeIfAbsent(want.key, key -> new ArrayList<>()).add(want);
    }
    Limits.atMost(byThing.size(), Limits.ORDER_LINES, "lines an order");
    List<Want> wants = byThing.values().stream().map(Want::sum).toList();
    long units = wants.stream().filter(Want::ofPool).mapToLong(Want::quantity).sum();
    Limits.atMost(units, Limits.ORDER_UNITS, "named units an order");
    return wants;
  }

  private static Want withinUnitLimit(Want want) {
    Limits.atMost(want.ofPool() ? want.quantity : 0, Limits.ORDER_UNITS, "named units an order");
    return want;
  }

  private static Want of(int index, Line line) {
    try {
      if (line instanceof Line.OfItem item) {
        return counted(ItemState.key(Check.name("sku", item.sku())), item.quantity());
      }
      if (line instanceof Line.AnyOf any) {
        return counted(PoolState.key(Check.name("pool", any.pool())), any.quantity());
      }
      Line.Named one = (Line.Named) line;
      return new Want(
          PoolState.key(Check.name("pool", one.pool())),
          1,
          List.of(Check.name("unit", one.unit())));
    } catch (Refusal refusal) {
      Reason.Invalid invalid = (Reason.Invalid) refusal.reason();
      throw Refusal.invalid("lines[" + index + "]." + invalid.field(), invalid.problem());
    }
  }

  private static Want counted(Key key, long quantity) {
    return new Want(key, Check.range("quantity", quantity, 1, Limits.QUANTITY), List.of());
  }

  private static Want sum(List<Want> parts) {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    Set<String> named = new LinkedHashSet<>();
    long quantity = 0;
    for (Want part : parts) {
      quantity += part.quantity;
      if (!part.named.isEmpty() && !named.addAll(part.named)) {
        throw Refusal.invalid("lines", "name the unit '" + part.named.get(0) + "' twice");
      }
    }
    return new Want(parts.get(0).key, quantity, List.copyOf(named));
  }

  /** Returns the wants in a form that does not depend on their order. */
  static List<?> meaning(List<Want> wants) {
    return wants.stream()
        .sorted(Comparator.comparing(Want::key))
        .map(want -> List.of(want.key.text(), want.quantity, want.named.stream().sorted().toList()))
        .toList();
  }

  static int weight(List<Want> wants) {
    int weight = 0;
    for (Want want : wants) {
      weight += 20 + want.key.path().length();
      for (String unit : want.named) {
        weight += 3 + unit.length();
      }
    }
    return weight;
  }

  boolean ofPool() {
    return key.kind() == PoolState.KIND;
  }

  /** Returns the same want with its unnamed units named, from the first of {@code units}. */
  Want namedFrom(List<String> units) {
    return new Want(
        key,
        quantity,
        Stream.concat(named.stream(), units.stream()).distinct().limit(quantity).toList());
  }

  /** Returns how many units Dibs is to pick. */
  long unnamed() {
    return quantity - named.size();
  }

  /** Names what taking this will need. The buyer's allowance is known once the thing is loaded. */
  void load(Keys keys, @Nullable String buyer) {
    keys.need(key);
    if (ofPool()) {
      for (String unit : named) {
        keys.need(UnitState.key(key.path(), unit));
      }
      keys.expect(UnitState.free(key.path()), (int) unnamed());
    }
    Entity thing = buyer == null ? null : keys.peek(key, Entity.class);
    BuyerLimit limit = thing == null ? null : BuyerLimit.of(key, thing);
    if (buyer != null && limit != null) {
      limit.load(keys, buyer);
    }
  }
}
