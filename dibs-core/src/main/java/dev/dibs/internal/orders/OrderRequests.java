package dev.dibs.internal.orders;

import dev.dibs.Amendment;
import dev.dibs.Forgotten;
import dev.dibs.Line;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import dev.dibs.Page;
import dev.dibs.Paging;
import dev.dibs.internal.requests.ActionRequest;
import dev.dibs.internal.requests.Listing;
import dev.dibs.internal.requests.Op;
import dev.dibs.internal.rules.Command;
import dev.dibs.internal.rules.IfMatch;
import dev.dibs.internal.rules.Query;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The operations and lists on orders. */
public final class OrderRequests {
  private OrderRequests() {}

  @Op(
      name = "placeOrder",
      summary = "Buy or hold: all lines or none",
      routes = "PUT /orders/{id}",
      creates = true,
      example = "{'id': 'o1', 'lines': [{'sku': 'sneaker', 'quantity': 2}], 'holdSeconds': 600}",
      exampleAfter = "createItem")
  public record Place(NewOrder order) implements ActionRequest.Creating<Order> {
    @Override
    public Command<Order> command(IfMatch tags) {
      return new PlaceOrder(order, tags);
    }

    @Override
    public boolean isItsOwnKey() {
      return true;
    }
  }

  @Op(
      name = "getOrder",
      summary = "Read an order",
      routes = "GET /orders/{id}",
      example = "{'id': 'o1'}",
      exampleAfter = "placeOrder")
  public record Get(String id) implements ActionRequest.Read<Order> {
    @Override
    public Command<Order> command() {
      return new GetOrder(id);
    }
  }

  @Op(
      name = "confirmOrder",
      summary = "Buy what is held, or a part",
      routes = "POST /orders/{id}/confirm",
      reportsChange = true,
      example = "{'id': 'o1'}",
      exampleAfter = "placeOrder")
  public record Confirm(String id, @Nullable List<Line> lines, @Nullable Boolean retake)
      implements ActionRequest<Order> {
    @Override
    public Command<Order> command(IfMatch tags) {
      return new ConfirmOrder(id, tags, lines, Objects.equals(retake, true));
    }
  }

  @Op(
      name = "cancelOrder",
      summary = "End a hold or a wait",
      routes = "POST /orders/{id}/cancel",
      reportsChange = true,
      example = "{'id': 'o1'}",
      exampleAfter = "placeOrder")
  public record Cancel(String id) implements ActionRequest<Order> {
    @Override
    public Command<Order> command(IfMatch tags) {
      return new CancelOrder(id, tags);
    }
  }

  @Op(
      name = "extendOrder",
      summary = "Move a hold's deadline",
      routes = "POST /orders/{id}/extend",
      example = "{'id': 'o1', 'holdSeconds': 900}",
      exampleAfter = "placeOrder")
  public record Extend(String id, Duration hold) implements ActionRequest<Order> {
    @Override
    public Command<Order> command(IfMatch tags) {
      return new ExtendOrder(id, tags, hold);
    }
  }

  @Op(
      name = "amendOrder",
      summary = "Change a hold's lines, buyer or deadline, or bring it back",
      routes = "POST /orders/{id}/amend",
      example = "{'id': 'o1', 'lines': [{'sku': 'sneaker', 'quantity': 3}]}",
      exampleAfter = "placeOrder")
  public record Amend(String id, Amendment changes) implements ActionRequest<Order> {
    @Override
    public Command<Order> command(IfMatch tags) {
      return new AmendOrder(id, tags, changes);
    }
  }

  @Op(
      name = "shipOrder",
      summary = "Ship bought units; needs a key",
      routes = "POST /orders/{id}/shipments",
      example =
          "{'id': 'o1', 'lines': [{'sku': 'sneaker', 'quantity': 1}], 'idempotencyKey': 'ship-1'}",
      exampleAfter = "confirmOrder")
  public record Ship(
      String id, @Nullable List<Line> lines, @Nullable String reference, @Nullable String location)
      implements ActionRequest<Order> {
    @Override
    public Command<Order> command(IfMatch tags) {
      return new FulfilOrder(id, tags, FulfilOrder.Step.SHIP, lines, reference, location);
    }
  }

  @Op(
      name = "unshipOrder",
      summary = "Undo a shipment; needs a key",
      routes = "POST /orders/{id}/unshipments",
      example = "{'id': 'o1', 'idempotencyKey': 'unship-1'}",
      exampleAfter = "shipOrder")
  public record Unship(
      String id, @Nullable List<Line> lines, @Nullable String reference, @Nullable String location)
      implements ActionRequest<Order> {
    @Override
    public Command<Order> command(IfMatch tags) {
      return new FulfilOrder(id, tags, FulfilOrder.Step.UNSHIP, lines, reference, location);
    }
  }

  @Op(
      name = "exchangeOrder",
      summary = "Give back unshipped units and take others; needs a key",
      routes = "POST /orders/{id}/exchanges",
      example =
          "{'id': 'o1', 'take': [{'sku': 'sneaker', 'quantity': 1}], 'idempotencyKey': 'more-1'}",
      exampleAfter = "confirmOrder")
  public record Exchange(
      String id, @Nullable List<Line> give, @Nullable List<Line> take, @Nullable String reference)
      implements ActionRequest<Order> {
    @Override
    public Command<Order> command(IfMatch tags) {
      return new ExchangeOrder(
          id, tags, give == null ? List.of() : give, take == null ? List.of() : take, reference);
    }
  }

  @Op(
      name = "forgetBuyer",
      summary = "Take a buyer's name out of orders, allowances and receipts",
      routes = "DELETE /buyers/{buyer}",
      needs = Op.Needs.ADMIN,
      example = "{'buyer': 'ann'}")
  public record Forget(String buyer) implements ActionRequest.InRounds<Forgotten> {
    @Override
    public Command<Forgotten> command() {
      return new ForgetBuyer(buyer);
    }

    @Override
    public boolean leavesMore(Forgotten view) {
      return view.more();
    }

    @Override
    public Forgotten sum(Forgotten earlier, Forgotten next) {
      return new Forgotten(earlier.orders() + next.orders(), next.more());
    }
  }

  @Op(
      name = "refundOrder",
      summary = "Give back unshipped units; needs a key",
      routes = "POST /orders/{id}/refunds",
      example =
          "{'id': 'o1', 'lines': [{'sku': 'sneaker', 'quantity': 1}], 'idempotencyKey': 'refund-1'}",
      exampleAfter = "confirmOrder")
  public record Refund(String id, @Nullable List<Line> lines, @Nullable String reference)
      implements ActionRequest<Order> {
    @Override
    public Command<Order> command(IfMatch tags) {
      return new FulfilOrder(id, tags, FulfilOrder.Step.REFUND, lines, reference, null);
    }
  }

  @Op(
      name = "returnOrder",
      summary = "Take back shipped units; needs a key",
      routes = "POST /orders/{id}/returns",
      example = "{'id': 'o1', 'restock': true, 'idempotencyKey': 'return-1'}",
      exampleAfter = "shipOrder")
  public record TakeBack(
      String id,
      @Nullable List<Line> lines,
      boolean restock,
      @Nullable String reference,
      @Nullable String location)
      implements ActionRequest<Order> {
    @Override
    public Command<Order> command(IfMatch tags) {
      FulfilOrder.Step step = restock ? FulfilOrder.Step.RESTOCK : FulfilOrder.Step.WRITE_OFF;
      return new FulfilOrder(id, tags, step, lines, reference, location);
    }
  }

  @Op(
      name = "listOrders",
      summary = "List all orders or one buyer's by id, or an item's open ones oldest first",
      routes = "GET /orders",
      list = "orders",
      example = "{'limit': 10}")
  public record ListOrders(
      @Nullable String buyer, @Nullable String sku, Order.@Nullable State state, Paging paging)
      implements Listing<Order> {
    /** Lists an item's open orders. */
    public static ListOrders open(String sku, Paging paging) {
      return new ListOrders(null, Objects.requireNonNull(sku, "sku"), null, paging);
    }

    @Override
    public Query<Page<Order>> query() {
      if (sku != null) {
        return new OpenOrders(
            sku,
            (order, now) ->
                (buyer == null || buyer.equals(order.buyer())) && (state == null || state == now),
            paging);
      }
      return buyer == null
          ? OrderLists.all(state, paging)
          : OrderLists.ofBuyer(buyer, state, paging);
    }
  }

  @Op(
      name = "listHolds",
      summary = "List the live holds on an item",
      routes = "GET /items/{sku}/holds",
      list = "holds",
      example = "{'sku': 'sneaker'}",
      exampleAfter = "placeOrder")
  public record ListHolds(String sku, Paging paging) implements Listing<Order> {
    @Override
    public Query<Page<Order>> query() {
      return OrderLists.holds(sku, paging);
    }
  }
}
