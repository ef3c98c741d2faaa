package dev.dibs.simulation.model;

import dev.dibs.Done;
import dev.dibs.Item;
import dev.dibs.Order;
import dev.dibs.Outcome;
import dev.dibs.Pool;
import dev.dibs.StoredRecord;
import dev.dibs.TransactionResult;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A view in a form that the model and Dibs can both produce.
 *
 * @param life the part of its tag that outlasts changes; null where the model never saw it
 */
public record View(String life, List<?> fields) {
  /** Returns the views of an outcome: one, one an action, or none. */
  public static List<View> allOf(Outcome<?> outcome) {
    if (!(outcome instanceof Done<?> done)) {
      return List.of();
    }
    return done.value() instanceof TransactionResult result
        ? result.results().stream().map(View::from).toList()
        : List.of(from(done.value()));
  }

  static View of(String life, Object... fields) {
    return new View(life, Arrays.asList(fields));
  }

  boolean allows(View real) {
    return (life == null || life.equals(real.life)) && fields.equals(real.fields);
  }

  /** Returns a line of the order that this shows, or null. */
  Portion line(Thing thing) {
    return fields.size() > 4 && fields.get(4) instanceof Map<?, ?> lines
        ? (Portion) lines.get(thing)
        : null;
  }

  private static View from(Object value) {
    if (value instanceof Item item) {
      return of(
          Tag.of(item.etag(), item.version()).life(),
          item.sku(),
          item.version(),
          List.of(item.onHand(), item.held(), item.committed(), item.sold()),
          List.of(item.available(), item.onSale()),
          item.shortfall(),
          item.locations().stream()
              .map(at -> List.of(Site.Stock.of(at), at.available(), at.shortfall()))
              .toList(),
          Rules.of(
              item.safetyStock(),
              item.backorderLimit(),
              item.lowStockAt(),
              item.perBuyerLimit(),
              item.limitGroup(),
              item.paused(),
              item.opensAt(),
              item.closesAt(),
              item.uses(),
              item.tracked()));
    }
    if (value instanceof Order order) {
      Map<Thing, Portion> lines = new HashMap<>();
      order.lines().forEach(part -> lines.put(Thing.of(part), portionOf(part)));
      Map<Thing, List<?>> routes = new HashMap<>();
      for (Order.Part part : order.lines()) {
        if (part instanceof Order.ItemPart item) {
          routes.put(Thing.of(part), List.of(item.from(), item.backordered()));
        }
      }
      return of(
          Tag.of(order.etag(), order.version()).life(),
          order.id(),
          order.version(),
          order.state(),
          order.buyer(),
          lines,
          routes,
          millis(order.placedAt()),
          millis(order.expiresAt()));
    }
    if (value instanceof Pool pool) {
      return of(
          Tag.of(pool.etag(), pool.version()).life(),
          pool.pool(),
          pool.version(),
          pool.total(),
          pool.free(),
          List.of(pool.available(), pool.onSale()),
          Rules.of(
              0L,
              0L,
              null,
              pool.perBuyerLimit(),
              pool.limitGroup(),
              pool.paused(),
              pool.opensAt(),
              pool.closesAt(),
              pool.uses(),
              true));
    }
    if (value instanceof StoredRecord record) {
      return of(
          Tag.of(record.etag(), record.version()).life(),
          record.key(),
          record.version(),
          record.value(),
          millis(record.expiresAt()));
    }
    return of("", value);
  }

  private static Portion portionOf(Order.Part part) {
    if (part instanceof Order.PoolPart pool) {
      return new Portion(
          Amount.of(pool.quantity(), pool.units()),
          Amount.of(pool.shipped(), pool.shippedUnits()),
          Amount.of(pool.refunded(), pool.refundedUnits()),
          Amount.of(pool.returned(), pool.returnedUnits()));
    }
    return new Portion(
        Amount.of(part.quantity()),
        Amount.of(part.shipped()),
        Amount.of(part.refunded()),
        Amount.of(part.returned()));
  }

  private static Long millis(Instant time) {
    return time == null ? null : time.toEpochMilli();
  }
}
