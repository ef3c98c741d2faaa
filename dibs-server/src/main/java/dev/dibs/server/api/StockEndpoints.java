package dev.dibs.server.api;

import static dev.dibs.Actions.pools;
import static dev.dibs.Actions.stock;
import static dev.dibs.server.api.Field.AS_OF;
import static dev.dibs.server.api.Field.DELTA;
import static dev.dibs.server.api.Field.MARK;
import static dev.dibs.server.api.Field.ON_HAND;
import static dev.dibs.server.api.Field.ORDER;
import static dev.dibs.server.api.Field.OVERWRITE;
import static dev.dibs.server.api.Field.POOL;
import static dev.dibs.server.api.Field.PREFIX;
import static dev.dibs.server.api.Field.REASON;
import static dev.dibs.server.api.Field.SKU;
import static dev.dibs.server.api.Field.UNIT;
import static dev.dibs.server.api.Field.UNITS;

import dev.dibs.Count;
import dev.dibs.HistoryEntry;
import dev.dibs.Item;
import dev.dibs.Order;
import dev.dibs.Pool;
import dev.dibs.Unit;
import dev.dibs.internal.input.Refusal;
import java.time.Instant;
import java.util.List;
import java.util.Objects;

/** The rows for items and pools. */
final class StockEndpoints {
  private StockEndpoints() {}

  static List<Endpoint> ofItems() {
    return List.of(
        new Endpoint("createItem", "Create an item", "PUT /items/{sku}")
            .needs(ON_HAND)
            .takes(SettingFields.ofItems())
            .creates()
            .runs(
                Item.class,
                in -> in.on(stock()).create(in.get(SKU), in.get(ON_HAND), SettingFields.read(in))),
        new Endpoint("getItem", "Read an item", "GET /items/{sku}")
            .runs(Item.class, in -> stock().get(in.get(SKU))),
        new Endpoint("updateItem", "Change an item's settings", "PATCH /items/{sku}")
            .takes(SettingFields.ofItems())
            .runs(Item.class, in -> in.on(stock()).update(in.get(SKU), SettingFields.read(in))),
        new Endpoint("deleteItem", "Delete an item that is not in use", "DELETE /items/{sku}")
            .runs(Item.class, in -> in.on(stock()).delete(in.get(SKU))),
        new Endpoint(
                "adjustItem", "Add or remove stock; needs a key", "POST /items/{sku}/adjustments")
            .needs(DELTA)
            .takes(REASON)
            .runs(
                Item.class,
                in -> in.on(stock()).adjust(in.get(SKU), in.get(DELTA), in.find(REASON))),
        new Endpoint(
                "countItem",
                "Record a count of the shelf, unless there is a later one",
                "POST /items/{sku}/counts")
            .needs(ON_HAND)
            .takes(MARK, AS_OF, OVERWRITE)
            .runs(Item.class, in -> in.on(stock()).count(in.get(SKU), count(in))),
        new Endpoint("listItems", "List items by sku", "GET /items")
            .query(PREFIX)
            .lists(
                "items",
                Item.class,
                (dibs, in) ->
                    dibs.stock()
                        .search(Objects.requireNonNullElse(in.find(PREFIX), ""), in.paging())),
        new Endpoint(
                "listHistory",
                "List an item's changes, in the order oldest or newest",
                "GET /items/{sku}/history")
            .query(ORDER)
            .lists(
                "history",
                HistoryEntry.class,
                (dibs, in) ->
                    newestFirst(in)
                        ? dibs.stock().recentHistory(in.get(SKU), in.paging())
                        : dibs.stock().history(in.get(SKU), in.paging())),
        new Endpoint("listHolds", "List the live holds on an item", "GET /items/{sku}/holds")
            .lists(
                "holds", Order.class, (dibs, in) -> dibs.stock().holds(in.get(SKU), in.paging())));
  }

  static List<Endpoint> ofPools() {
    return List.of(
        new Endpoint("addUnits", "Add units, creating the pool", "POST /pools/{pool}/units")
            .needs(UNITS)
            .takes(SettingFields.ofPools())
            .creates()
            .runs(
                Pool.class,
                in -> in.on(pools()).addUnits(in.get(POOL), in.get(UNITS), SettingFields.read(in))),
        new Endpoint("removeUnits", "Remove free units", "POST /pools/{pool}/removals")
            .needs(UNITS)
            .runs(Pool.class, in -> in.on(pools()).removeUnits(in.get(POOL), in.get(UNITS))),
        new Endpoint("getPool", "Read a pool", "GET /pools/{pool}")
            .runs(Pool.class, in -> pools().get(in.get(POOL))),
        new Endpoint("updatePool", "Change a pool's settings", "PATCH /pools/{pool}")
            .takes(SettingFields.ofPools())
            .runs(Pool.class, in -> in.on(pools()).update(in.get(POOL), SettingFields.read(in))),
        new Endpoint("getUnit", "Read a unit", "GET /pools/{pool}/units/{unit}")
            .runs(Unit.class, in -> pools().getUnit(in.get(POOL), in.get(UNIT))),
        new Endpoint("listPools", "List pools by name", "GET /pools")
            .lists("pools", Pool.class, (dibs, in) -> dibs.pools().list(in.paging())),
        new Endpoint("listUnits", "List a pool's units by name", "GET /pools/{pool}/units")
            .lists(
                "units", Unit.class, (dibs, in) -> dibs.pools().units(in.get(POOL), in.paging())));
  }

  private static Count count(Arguments in) {
    long onHand = in.get(ON_HAND);
    Long mark = in.find(MARK);
    Instant asOf = in.find(AS_OF);
    boolean overwrite = in.isSet(OVERWRITE);
    if (mark != null && asOf != null) {
      throw Refusal.invalid("asOf", "cannot be given with mark");
    }
    if (overwrite && (mark != null || asOf != null)) {
      throw Refusal.invalid("overwrite", "cannot be given with mark or asOf");
    }
    if (mark != null) {
      return Count.atMark(onHand, mark);
    }
    if (asOf != null) {
      return Count.asOf(onHand, asOf);
    }
    return overwrite ? Count.overwrite(onHand) : Count.tagged(onHand);
  }

  private static boolean newestFirst(Arguments in) {
    return switch (Objects.requireNonNullElse(in.find(ORDER), "oldest")) {
      case "oldest" -> false;
      case "newest" -> true;
      default -> throw Refusal.invalid("order", "must be oldest or newest");
    };
  }
}
