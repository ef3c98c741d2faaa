package dev.dibs.internal.orders;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.dibs.Order;
import dev.dibs.internal.Json;
import dev.dibs.internal.JsonWritten;
import dev.dibs.internal.pools.PoolState;
import dev.dibs.internal.pools.UnitState;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.stock.ItemState;
import dev.dibs.internal.stock.LimitGroup;
import dev.dibs.internal.stock.Movement;
import dev.dibs.store.Key;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that an order has of one item or pool.
 *
 * @param name the sku, or the pool when there are {@code units}
 * @param incarnation of the item that it took from
 * @param allowance the per-buyer limit that it counts against, if it was placed under one
 */
public record OrderLine(
    String name,
    long incarnation,
    long quantity,
    long shipped,
    long refunded,
    long returned,
    @Nullable String allowance,
    @Nullable Units units)
    implements JsonWritten {

  /**
   * The units of a pool line, by name.
   *
   * @param all those that the buyer named, then those that Dibs picked
   */
  public record Units(
      List<String> all,
      int picked,
      List<String> shipped,
      List<String> refunded,
      List<String> returned) {}

  static OrderLine ofItem(String sku, long incarnation, long quantity, @Nullable String allowance) {
    return new OrderLine(sku, incarnation, quantity, 0, 0, 0, allowance, null);
  }

  static OrderLine ofPool(String pool, List<String> all, int picked, @Nullable String allowance) {
    Units units = new Units(List.copyOf(all), picked, List.of(), List.of(), List.of());
    return new OrderLine(pool, 0, all.size(), 0, 0, 0, allowance, units);
  }

  /** Returns the key of the item or pool. */
  public Key key() {
    return units == null ? ItemState.key(name) : PoolState.key(name);
  }

  List<String> unitNames() {
    return units == null ? List.of() : units.all();
  }

  /** Returns what the buyer asked for to get this line. */
  Want asPlaced() {
    List<String> all = unitNames();
    return new Want(
        key(), quantity, all.subList(0, units == null ? 0 : all.size() - units.picked()));
  }

  /** Returns what to ask for to get exactly this line. */
  Want asHeld() {
    return new Want(key(), quantity, unitNames());
  }

  /** Gives units back to the limit that the line was placed under, if there was one. */
  void releaseAllowance(Txn txn, @Nullable String buyer, long count) {
    if (allowance != null) {
      String member = units == null ? LimitGroup.member(incarnation) : LimitGroup.member(name);
      Allowance.add(txn, Objects.requireNonNull(buyer), allowance, member, -count);
    }
  }

  /** Returns the line with a portion of it shipped, refunded or returned. */
  OrderLine after(Movement.Type step, Want portion) {
    Want none = new Want(portion.key(), 0, List.of());
    Want ship = step == Movement.Type.SHIPPED ? portion : none;
    Want refund = step == Movement.Type.REFUNDED ? portion : none;
    Want back = step == Movement.Type.RETURNED ? portion : none;
    return new OrderLine(
        name,
        incarnation,
        quantity,
        shipped + ship.quantity(),
        refunded + refund.quantity(),
        returned + back.quantity(),
        allowance,
        units == null
            ? null
            : new Units(
                units.all(),
                units.picked(),
                plus(units.shipped(), ship),
                plus(units.refunded(), refund),
                plus(units.returned(), back)));
  }

  private static List<String> plus(List<String> names, Want more) {
    return Stream.concat(names.stream(), more.named().stream()).toList();
  }

  /** Names what a change to the line will need. */
  void load(Keys keys, @Nullable String buyer) {
    keys.need(key());
    for (String unit : unitNames()) {
      keys.need(UnitState.key(name, unit));
    }
    if (allowance != null && buyer != null) {
      keys.need(Allowance.key(buyer, allowance));
    }
  }

  Order.Part view() {
    return units == null
        ? new Order.ItemPart(name, quantity, shipped, refunded, returned)
        : new Order.PoolPart(
            name,
            units.all(),
            quantity,
            shipped,
            refunded,
            returned,
            units.shipped(),
            units.refunded(),
            units.returned());
  }

  /**
   * Returns the most that the line will ever take: a unit can be listed as shipped and returned.
   */
  int weight() {
    int names = units == null ? 0 : 80 + 3 * Json.weight(units.all());
    return 160 + Json.weight(name) + Json.weight(allowance) + names;
  }

  @Override
  public void write(JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("name", name);
    JsonWritten.optional(json, "incarnation", incarnation);
    json.writeNumberField("quantity", quantity);
    JsonWritten.optional(json, "shipped", shipped);
    JsonWritten.optional(json, "refunded", refunded);
    JsonWritten.optional(json, "returned", returned);
    JsonWritten.optional(json, "allowance", allowance);
    if (units != null) {
      json.writeObjectFieldStart("units");
      JsonWritten.names(json, "all", units.all());
      json.writeNumberField("picked", units.picked());
      JsonWritten.names(json, "shipped", units.shipped());
      JsonWritten.names(json, "refunded", units.refunded());
      JsonWritten.names(json, "returned", units.returned());
      json.writeEndObject();
    }
    json.writeEndObject();
  }
}
