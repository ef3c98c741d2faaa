package dev.dibs;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonValue;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An order as it stands.
 *
 * @param expiresAt when the hold or the wait ends or ended; null once confirmed or cancelled
 * @param etag a tag of this version, for {@link Calls#ifMatch}
 * @param metadata the strings that it was placed with
 * @param ahead how many came before it and still wait; null unless it waits
 */
public record Order(
    String id,
    State state,
    @Nullable String buyer,
    List<Part> lines,
    Instant placedAt,
    @Nullable Instant expiresAt,
    long version,
    String etag,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, String> metadata,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Long ahead) {
  public Order {
    // JSON leaves it out when there is none.
    metadata = Objects.requireNonNullElse(metadata, Map.of());
  }

  /** An order without metadata that does not wait. */
  public Order(
      String id,
      State state,
      @Nullable String buyer,
      List<Part> lines,
      Instant placedAt,
      @Nullable Instant expiresAt,
      long version,
      String etag) {
    this(id, state, buyer, lines, placedAt, expiresAt, version, etag, Map.of(), null);
  }

  /** Where an order is in its life. */
  public enum State {
    HELD,
    CONFIRMED,
    CANCELLED,
    EXPIRED,
    /** It is on a waiting list, and has nothing yet. */
    WAITING;

    private final String id = name().toLowerCase(Locale.ROOT);

    /** Returns the name used over HTTP and in events, such as {@code held}. */
    @JsonValue
    public String id() {
      return id;
    }
  }

  /** All that the order has of one item, one pool, or one span of a calendar. */
  @JsonTypeInfo(use = JsonTypeInfo.Id.DEDUCTION)
  @JsonSubTypes({
    @JsonSubTypes.Type(ItemPart.class),
    @JsonSubTypes.Type(PoolPart.class),
    @JsonSubTypes.Type(CalendarPart.class)
  })
  public sealed interface Part {
    /** Returns how many units were ordered. */
    long quantity();

    /** Returns how many units were shipped, returned ones included. */
    long shipped();

    /** Returns how many units were refunded before they shipped. */
    long refunded();

    /** Returns how many shipped units came back. */
    long returned();
  }

  /**
   * The order's units of an item.
   *
   * @param backordered how many of its unshipped units are not on the shelf for it now
   * @param from where they are promised or were shipped from, if the item had locations by then
   */
  public record ItemPart(
      String sku,
      long quantity,
      long shipped,
      long refunded,
      long returned,
      long backordered,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Origin> from)
      implements Part {
    public ItemPart {
      // JSON leaves it out when there are none.
      from = Objects.requireNonNullElse(from, List.of());
    }

    /** Units that are on the shelf of an item without locations. */
    public ItemPart(String sku, long quantity, long shipped, long refunded, long returned) {
      this(sku, quantity, shipped, refunded, returned, 0, List.of());
    }
  }

  /** So many units of a line come from this location. */
  public record Origin(String location, long quantity) {}

  /** The order's units of a calendar over one span. */
  public record CalendarPart(
      String calendar,
      Moment from,
      Moment to,
      long quantity,
      long shipped,
      long refunded,
      long returned)
      implements Part {}

  /** The order's units of a pool, by number and by name. */
  public record PoolPart(
      String pool,
      List<String> units,
      long quantity,
      long shipped,
      long refunded,
      long returned,
      List<String> shippedUnits,
      List<String> refundedUnits,
      List<String> returnedUnits)
      implements Part {}
}
