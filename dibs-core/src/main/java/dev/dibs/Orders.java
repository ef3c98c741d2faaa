package dev.dibs;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.dibs.internal.backend.Backend;
import dev.dibs.internal.orders.OrderRequests;
import dev.dibs.internal.requests.Options;
import java.util.Objects;

/** Orders and holds. */
@CheckReturnValue
public final class Orders extends OrderCalls<Outcome<Order>> {
  private final Backend backend;

  Orders(Backend backend) {
    super(backend::call, Options.NONE);
    this.backend = backend;
  }

  /** Lists orders by id. */
  public Outcome<Page<Order>> list(Paging paging) {
    return backend.list(new OrderRequests.ListOrders(null, paging));
  }

  /** Lists one buyer's orders by id. */
  public Outcome<Page<Order>> listOf(String buyer, Paging paging) {
    return backend.list(
        new OrderRequests.ListOrders(Objects.requireNonNull(buyer, "buyer"), paging));
  }
}
