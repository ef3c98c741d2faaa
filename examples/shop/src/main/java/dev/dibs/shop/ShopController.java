package dev.dibs.shop;

import dev.dibs.Dibs;
import dev.dibs.DibsException;
import dev.dibs.Item;
import dev.dibs.Order;
import dev.dibs.Refused;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** The shop over HTTP. A real one would know its buyers, and check the provider's signature. */
@RestController
class ShopController {
  private final Dibs dibs;
  private final Checkout checkout;
  private final Products products;

  record NewCart(String buyer, String sku, long quantity, @Nullable String coupon) {
    Basket basket() {
      return new Basket(sku, quantity, coupon);
    }
  }

  ShopController(Dibs dibs, Checkout checkout, Products products) {
    this.dibs = dibs;
    this.checkout = checkout;
    this.products = products;
  }

  /** The listing page, which knows nothing of Dibs. */
  @GetMapping("/products")
  List<Product.View> listing() {
    return products.findAllByOrderByStockDesc().stream().map(Product::view).toList();
  }

  @GetMapping("/products/{sku}")
  Item product(@PathVariable String sku) {
    return dibs.stock().get(sku).orThrow();
  }

  @PutMapping("/purchases/{id}")
  Order buy(@PathVariable String id, @RequestBody NewCart cart) {
    return checkout.buy(id, cart.buyer(), cart.basket());
  }

  @PutMapping("/carts/{id}")
  Order hold(@PathVariable String id, @RequestBody NewCart cart) {
    return checkout.hold(id, cart.buyer(), cart.basket());
  }

  @PutMapping("/carts/{id}/basket")
  Order change(@PathVariable String id, @RequestBody Basket basket) {
    return checkout.change(id, basket);
  }

  @PostMapping("/carts/{id}/checkout")
  ShopOrder.View begin(@PathVariable String id) {
    return checkout.begin(id).view();
  }

  @PostMapping("/payments/{orderId}")
  ResponseEntity<ShopOrder.View> paid(@PathVariable String orderId) {
    return ResponseEntity.of(checkout.paid(orderId).map(ShopOrder::view));
  }

  @ExceptionHandler
  ProblemDetail problem(DibsException e) {
    HttpStatus status =
        switch (e.code()) {
          case INVALID_REQUEST -> HttpStatus.BAD_REQUEST;
          case NOT_FOUND -> HttpStatus.NOT_FOUND;
          default ->
              e.outcome() instanceof Refused ? HttpStatus.CONFLICT : HttpStatus.SERVICE_UNAVAILABLE;
        };
    return ProblemDetail.forStatusAndDetail(status, e.getMessage());
  }
}
