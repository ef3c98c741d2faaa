package dev.dibs.simulation.model;

import dev.dibs.Event;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** An event in a form that the model and Dibs can both produce. */
public record Change(String type, String subject, long version, boolean expiry, Object data) {
  /** Reads a real event. */
  public static Change of(Event event) {
    Map<String, Object> data = event.data();
    Object read =
        switch (nameOf(event).sort()) {
          case ORDER -> movements(event);
          case ITEM ->
              Arrays.asList(numbers(data, "onHand", "available", "shortfall"), data.get("reason"));
          case POOL -> numbers(data, "total", "available");
          case COUNTER -> numbers(data, "delta", "value");
          default -> Arrays.asList(numberIn(data.get("old")), numberIn(data.get("new")));
        };
    return new Change(
        event.type(), event.subject(), event.version(), event.cause() == Event.Cause.EXPIRY, read);
  }

  /** Returns the thing that an event is about. */
  public static Model.Name nameOf(Event event) {
    String sort = event.type().substring(0, event.type().indexOf('.'));
    return new Model.Name(
        Model.Sort.valueOf(sort.toUpperCase(Locale.ROOT)),
        event.subject().substring(event.subject().indexOf('/') + 1));
  }

  /** Returns what an order's event says that it did to items and pools. */
  public static List<Map<?, ?>> movementsOf(Event event) {
    return ((List<?>) event.data().getOrDefault("movements", List.of()))
        .stream().<Map<?, ?>>map(movement -> (Map<?, ?>) movement).toList();
  }

  /** Returns the units that a movement lists under a field. */
  public static Set<String> units(Map<?, ?> movement, String field) {
    Set<String> units = new TreeSet<>();
    if (movement.get(field) instanceof List<?> names) {
      names.forEach(name -> units.add((String) name));
    }
    return units;
  }

  static Map<?, ?> movementOf(Event event, String pool) {
    return movementsOf(event).stream()
        .filter(movement -> pool.equals(movement.get("pool")))
        .findFirst()
        .orElse(Map.of());
  }

  private static Map<Thing, Object> movements(Event event) {
    Map<Thing, Object> moved = new HashMap<>();
    for (Map<?, ?> movement : movementsOf(event)) {
      if (movement.get("sku") instanceof String sku) {
        moved.put(Thing.item(sku), numbers(movement, "onHand", "held", "committed", "sold"));
      } else if (movement.containsKey("taken") || movement.containsKey("freed")) {
        moved.put(
            Thing.pool((String) movement.get("pool")),
            List.of(units(movement, "taken"), units(movement, "freed")));
      }
    }
    return moved;
  }

  /** Returns the numbers in some fields, with 0 for each that is left out. */
  public static List<Long> numbers(Map<?, ?> data, String... fields) {
    return Stream.of(fields)
        .map(field -> data.get(field) instanceof Number number ? number.longValue() : 0L)
        .toList();
  }

  private static Long numberIn(Object value) {
    return value instanceof Map<?, ?> attributes ? numbers(attributes, "n").get(0) : null;
  }
}
