package dev.dibs.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dibs.Item;
import dev.dibs.Line;
import dev.dibs.Location;
import dev.dibs.LocationSettings;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import dev.dibs.Outcome;
import dev.dibs.Reason;
import dev.dibs.StockCalls;
import java.util.List;
import java.util.stream.Collectors;

/** Shorthand for the subjects whose items have locations. */
abstract class PlaceCases extends ShopCases {
  static final String NORTH = "north";
  static final String SOUTH = "south";
  static final LocationSettings DEFAULTS = LocationSettings.none();

  /** Creates an item with stock in the north and the south, which are tried in that order. */
  @CanIgnoreReturnValue
  final Item twoPlaces(String sku, long north, long south) {
    dibs.stock().create(sku, 0).orThrow();
    dibs.stock().addLocation(sku, NORTH, north).orThrow();
    return dibs.stock().addLocation(sku, SOUTH, south).orThrow();
  }

  @CanIgnoreReturnValue
  final Item set(String location, LocationSettings settings) {
    return dibs.stock().updateLocation(SKU, location, settings).orThrow();
  }

  /** The stock calls, under a fresh idempotency key. */
  final StockCalls<Outcome<Item>> stockOnce() {
    return dibs.stock().idempotencyKey(key());
  }

  final Location at(String name) {
    return item().locations().stream()
        .filter(location -> location.location().equals(name))
        .findAny()
        .orElseThrow();
  }

  /** Asserts each location, as {@code name onHand/held/committed/available}. */
  final void assertPlaces(String... expected) {
    assertThat(item().locations())
        .extracting(
            at ->
                "%s %d/%d/%d/%d"
                    .formatted(
                        at.location(), at.onHand(), at.held(), at.committed(), at.available()))
        .containsExactly(expected);
  }

  static NewOrder from(String id, long quantity, String... locations) {
    return NewOrder.withId(id).line(Line.item(SKU, quantity, List.of(locations)));
  }

  /** Returns where an order's lines come from, as in {@code north 1, south 2; south 1}. */
  static String origins(Order order) {
    return order.lines().stream()
        .map(
            line ->
                ((Order.ItemPart) line)
                    .from().stream()
                        .map(origin -> origin.location() + " " + origin.quantity())
                        .collect(Collectors.joining(", ")))
        .collect(Collectors.joining("; "));
  }

  static Reason.Shortage shortAt(String location, long requested, long available) {
    return new Reason.Shortage(SKU, null, requested, available, location);
  }
}
