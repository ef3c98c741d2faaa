package dev.dibs.server.api;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.dibs.BookingCalendar;
import dev.dibs.Done;
import dev.dibs.Item;
import dev.dibs.Order;
import dev.dibs.Pool;
import dev.dibs.SeatMap;
import dev.dibs.StoredRecord;
import dev.dibs.server.http.Exchange;
import io.vertx.core.http.HttpHeaders;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What HTTP adds to the views of the Java API. */
final class Views {
  static final String REPLAYED = "Idempotent-Replayed";
  static final Set<Class<?>> TAGGED =
      Set.of(
          Order.class,
          Item.class,
          Pool.class,
          BookingCalendar.class,
          SeatMap.class,
          StoredRecord.class);

  private static final CharSequence ETAG = HttpHeaders.createOptimized("ETag");

  /** A view, and whether this call was the one that changed it. */
  record WithChange(@JsonUnwrapped Object view, boolean changed) {}

  private Views() {}

  static void putHeaders(Done<?> done, Exchange exchange) {
    String etag = etag(done.value());
    if (etag != null) {
      exchange.request().response().putHeader(ETAG, etag);
    }
    if (done.replayed()) {
      exchange.request().response().putHeader(REPLAYED, "true");
    }
  }

  private static @Nullable String etag(Object view) {
    if (view instanceof Order order) {
      return order.etag();
    }
    if (view instanceof Item item) {
      return item.etag();
    }
    if (view instanceof BookingCalendar calendar) {
      return calendar.etag();
    }
    if (view instanceof StoredRecord stored) {
      return stored.etag();
    }
    if (view instanceof SeatMap map) {
      return map.etag();
    }
    return view instanceof Pool pool ? pool.etag() : null;
  }
}
