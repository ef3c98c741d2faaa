package dev.dibs;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an order asks for: a quantity of an item, units of a pool, or a span of a calendar. */
@JsonTypeInfo(use = JsonTypeInfo.Id.DEDUCTION)
@JsonSubTypes({
  @JsonSubTypes.Type(Line.OfItem.class),
  @JsonSubTypes.Type(Line.OfCalendar.class),
  @JsonSubTypes.Type(Line.Named.class),
  @JsonSubTypes.Type(Line.AnyOf.class)
})
public sealed interface Line {

  /** A quantity of an item. */
  static Line item(String sku, long quantity) {
    return new OfItem(sku, quantity);
  }

  /** A quantity of an item from these locations only, the preferred first. */
  static Line item(String sku, long quantity, List<String> locations) {
    return new OfItem(sku, quantity, locations);
  }

  /** So many units of a calendar, at every moment of a span. */
  static Line booking(String calendar, Span span, long quantity) {
    return new OfCalendar(calendar, span.from(), span.to(), quantity);
  }

  /** This seat or this coupon. */
  static Line unit(String pool, String unit) {
    return new Named(pool, unit);
  }

  /** Any free units of a pool. */
  static Line anyOf(String pool, long quantity) {
    return new AnyOf(pool, quantity);
  }

  /** Seats side by side, from the best row that has them. */
  static Line adjacent(String pool, long quantity) {
    return new AnyOf(pool, quantity, true);
  }

  /** A quantity of an item, from any of its locations if {@code locations} is null. */
  record OfItem(String sku, long quantity, @Nullable List<String> locations) implements Line {
    public OfItem {
      locations = locations == null ? null : List.copyOf(locations);
    }

    public OfItem(String sku, long quantity) {
      this(sku, quantity, null);
    }
  }

  /** So many units of a calendar, from one moment until just before another. */
  record OfCalendar(String calendar, Moment from, Moment to, long quantity) implements Line {}

  /** One named unit of a pool. */
  record Named(String pool, String unit) implements Line {}

  /** Any free units of a pool, which must be neighbours if {@code adjacent} is true. */
  record AnyOf(String pool, long quantity, @Nullable Boolean adjacent) implements Line {
    public AnyOf(String pool, long quantity) {
      this(pool, quantity, null);
    }
  }
}
