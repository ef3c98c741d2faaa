package dev.dibs.simulation.model;

import dev.dibs.Code;
import dev.dibs.Settings;
import dev.dibs.Use;
import java.time.Instant;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The settings of an item or a pool that differ from their defaults. */
public record Rules(Map<Settings.Name, Object> values) {
  static final Rules DEFAULT = new Rules(Map.of());

  /** Changes to settings: a value, or empty to clear one. */
  public record Patch(Map<Settings.Name, Optional<Object>> changes) {
    public static final Patch NONE = new Patch(Map.of());

    Settings settings() {
      Settings settings = Settings.none();
      for (Settings.Name name : changes.keySet()) {
        Object value = changes.get(name).orElse(null);
        settings =
            value == null
                ? settings.clear(name)
                : switch (name) {
                  case SAFETY_STOCK -> settings.safetyStock((Long) value);
                  case BACKORDER_LIMIT -> settings.backorderLimit((Long) value);
                  case LOW_STOCK_AT -> settings.lowStockAt((Long) value);
                  case PER_BUYER_LIMIT -> settings.perBuyerLimit((Long) value);
                  case LIMIT_GROUP -> settings.limitGroup((String) value);
                  case PAUSED -> settings.paused((Boolean) value);
                  case OPENS_AT -> settings.opensAt((Instant) value);
                  case CLOSES_AT -> settings.closesAt((Instant) value);
                  case USES -> settings.uses(parts(value));
                  case TRACKED -> settings.tracked((Boolean) value);
                };
      }
      return settings;
    }
  }

  /** Takes the values of all settings, in the order of their names. */
  static Rules of(Object... all) {
    Map<Settings.Name, Object> values = new EnumMap<>(Settings.Name.class);
    Iterator<Object> each = Arrays.asList(all).iterator();
    for (Settings.Name name : Settings.Name.values()) {
      set(values, name, each.next());
    }
    return new Rules(values);
  }

  private static void set(Map<Settings.Name, Object> values, Settings.Name name, Object value) {
    Object standard =
        switch (name) {
          case SAFETY_STOCK, BACKORDER_LIMIT -> 0L;
          case PAUSED -> false;
          case USES -> List.of();
          case TRACKED -> true;
          default -> null;
        };
    values.compute(name, (same, old) -> Objects.equals(value, standard) ? null : value);
  }

  Rules patched(Turn turn, Patch patch) {
    Map<Settings.Name, Object> next = new EnumMap<>(Settings.Name.class);
    next.putAll(values);
    patch.changes.forEach((name, value) -> set(next, name, value.orElse(null)));
    Rules rules = new Rules(next);
    turn.object(rules.opensAt() >= rules.closesAt(), Code.INVALID_REQUEST);
    return rules;
  }

  long number(Settings.Name name, long otherwise) {
    return (Long) values.getOrDefault(name, otherwise);
  }

  List<Use> uses() {
    return parts(values.getOrDefault(Settings.Name.USES, List.of()));
  }

  private static List<Use> parts(Object value) {
    return ((List<?>) value).stream().map(Use.class::cast).toList();
  }

  boolean tracked() {
    return !values.containsKey(Settings.Name.TRACKED);
  }

  boolean limited() {
    return values.containsKey(Settings.Name.PER_BUYER_LIMIT);
  }

  boolean onSale(long now) {
    return !values.containsKey(Settings.Name.PAUSED) && opensAt() <= now && now < closesAt();
  }

  /** Tells whether a buyer who has none may take so many now. */
  boolean sells(Turn turn, long units) {
    boolean timed =
        values.containsKey(Settings.Name.OPENS_AT) || values.containsKey(Settings.Name.CLOSES_AT);
    return onSale(timed ? turn.now() : 0) && units <= number(Settings.Name.PER_BUYER_LIMIT, units);
  }

  long opensAt() {
    return values.get(Settings.Name.OPENS_AT) instanceof Instant time ? time.toEpochMilli() : 0;
  }

  private long closesAt() {
    return values.get(Settings.Name.CLOSES_AT) instanceof Instant time
        ? time.toEpochMilli()
        : Long.MAX_VALUE;
  }
}
