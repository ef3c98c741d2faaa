package dev.dibs.shop;

import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The shop's own record of a checkout: what the buyer was asked to pay for, and how it ended. */
@Entity
class ShopOrder {
  enum Status {
    AWAITING_PAYMENT,
    PAID,
    /** The money came, and the goods could not be had. */
    TO_REFUND
  }

  @Id String id = UUID.randomUUID().toString();
  String cartId = "";
  String sku = "";
  long quantity;
  @Nullable String coupon;
  long cents;

  @Enumerated(EnumType.STRING)
  Status status = Status.AWAITING_PAYMENT;

  record View(String id, Status status, Basket basket, long cents) {}

  ShopOrder() {}

  ShopOrder(String cartId, Basket basket) {
    this.cartId = cartId;
    this.sku = basket.sku();
    this.quantity = basket.quantity();
    this.coupon = basket.coupon();
    this.cents = basket.cents();
  }

  static ShopOrder paid(String id, Basket basket) {
    ShopOrder order = new ShopOrder(id, basket);
    order.id = id;
    order.status = Status.PAID;
    return order;
  }

  Basket basket() {
    return new Basket(sku, quantity, coupon);
  }

  View view() {
    return new View(id, status, basket(), cents);
  }
}
