package dev.dibs.shop;

import dev.dibs.Dibs;
import dev.dibs.Done;
import dev.dibs.Failed;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import dev.dibs.Outcome;
import dev.dibs.shop.ShopOrder.Status;
import java.time.Duration;
import java.util.Optional;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Takes a buyer from a cart to a paid order. */
@Service
class Checkout {
  private static final Duration HOLD = Duration.ofMinutes(10);

  private final Dibs dibs;
  private final ShopOrders orders;

  Checkout(Dibs dibs, ShopOrders orders) {
    this.dibs = dibs;
    this.orders = orders;
  }

  /**
   * The plain checkout: the units and the shop's order commit together, and rivals do not queue.
   */
  @Transactional
  Order buy(String orderId, String buyer, Basket basket) {
    Order order =
        dibs.orders().place(new NewOrder(orderId, buyer, basket.lines(), null, null)).orThrow();
    orders.save(ShopOrder.paid(orderId, basket));
    return order;
  }

  /** In no transaction, so a crowd's holds share one commit. */
  Order hold(String cartId, String buyer, Basket basket) {
    return dibs.orders().place(new NewOrder(cartId, buyer, basket.lines(), HOLD, null)).orThrow();
  }

  Order change(String cartId, Basket basket) {
    return dibs.orders().amend(cartId, basket.lines()).orThrow();
  }

  /** Gives the buyer time to pay, and notes what they are paying for. */
  @Transactional
  ShopOrder begin(String cartId) {
    Order cart = dibs.orders().extend(cartId, HOLD).orThrow();
    return orders.save(new ShopOrder(cartId, Basket.of(cart)));
  }

  /** The payment provider's callback. The stock and the shop's order commit together. */
  @Transactional
  Optional<ShopOrder> paid(String orderId) {
    // A callback that arrives twice waits here, and then finds the order settled.
    dibs.lock("payment " + orderId);
    Optional<ShopOrder> found = orders.findById(orderId);
    found
        .filter(order -> order.status == Status.AWAITING_PAYMENT)
        .ifPresent(order -> order.status = confirm(order));
    return found;
  }

  /** Buys just what was paid for, and takes it again if the hold has run out. */
  private Status confirm(ShopOrder order) {
    Outcome<Order> outcome = dibs.orders().confirm(order.cartId, order.basket().lines(), true);
    if (outcome instanceof Failed) {
      // Nothing happened. The error makes the provider call again.
      outcome.orThrow();
    }
    // With no change, another checkout of the same cart was paid first.
    return outcome instanceof Done<Order> done && done.changed() ? Status.PAID : Status.TO_REFUND;
  }
}
