package dev.dibs.internal.requests;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The requests that carry many actions over HTTP. Each needs what its actions need. */
public final class GroupRequests {
  private static final String LINES = "'lines': [{'sku': 'sneaker', 'quantity': 1}]";

  private GroupRequests() {}

  @Op(
      name = TransactionRequest.NAME,
      summary = "Run up to 100 actions: all or nothing",
      routes = "POST /transactions",
      needs = Op.Needs.READ,
      list = "results",
      example =
          "{'actions': [{'op': 'placeOrder', 'id': 'o2', "
              + LINES
              + "}, {'op': 'addCounter', 'name': 'orders-today', 'delta': 1}]}",
      exampleAfter = "createItem")
  public record Together(List<Call<?>> actions) implements Request<Object> {}

  @Op(
      name = Apart.NAME,
      summary = "Run up to 1,000 actions in order, each alone",
      routes = "POST " + Apart.PATH,
      needs = Op.Needs.READ,
      list = "results",
      example =
          "{'actions': [{'op': 'placeOrder', 'id': 'o3', "
              + LINES
              + "}, {'op': 'getItem', 'sku': 'sneaker'}]}",
      exampleAfter = "createItem")
  public record Apart(List<Call<?>> actions) implements Request<BatchResult> {
    public static final String NAME = "batch";
    public static final String PATH = "/batch";
  }

  /**
   * What one action of a batch would have answered alone.
   *
   * @param effect with 200, what the action did: created, changed or none
   * @param replayed true where the header Idempotent-Replayed would be
   */
  public record BatchResult(
      int status, Object body, @Nullable String effect, @Nullable Boolean replayed) {}
}
