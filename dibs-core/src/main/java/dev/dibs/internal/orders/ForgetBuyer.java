package dev.dibs.internal.orders;

import com.fasterxml.jackson.databind.JsonNode;
import dev.dibs.Done;
import dev.dibs.Forgotten;
import dev.dibs.internal.Json;
import dev.dibs.internal.input.Check;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.rules.Command;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.supply.Claim;
import dev.dibs.internal.supply.OrderStep;
import dev.dibs.store.Entry;
import dev.dibs.store.Range;
import java.util.List;

/**
 * Takes a buyer's name out of as many orders as fit one commit. Each order gives up its share of
 * the buyer's allowances, which end with the last. Receipts never hold the name.
 */
public final class ForgetBuyer implements Command<Forgotten> {
  private static final int MOST_KEYS = 500;
  private static final int MOST_BYTES = 2 << 20;

  /** Room for a transaction's receipt and a few other actions. */
  private static final int SPARE_KEYS = 10;

  private final String buyer;
  private final Range orders;

  public ForgetBuyer(String buyer) {
    this.buyer = Check.name("buyer", buyer);
    this.orders = new Range.Tagged(OrderState.KIND, this.buyer, null);
  }

  @Override
  public void load(Keys keys) {
    keys.expect(orders, 100);
  }

  @Override
  public Done<Forgotten> decide(Txn txn) {
    long count = 0;
    long keys = SPARE_KEYS;
    long bytes = 0;
    Entry next = txn.first(orders);
    for (; next != null; next = txn.first(orders.following(next))) {
      OrderState order = (OrderState) next.value();
      keys += 1 + order.lines().stream().filter(line -> line.allowance() != null).count();
      bytes += 4L * order.weight() + 2_000;
      if (count > 0 && !fits(txn, keys, bytes)) {
        break;
      }
      forget(txn, next.key().path(), txn.require(next.key(), OrderState.class));
      count++;
    }
    Forgotten answer = new Forgotten(count, next != null);
    return count == 0 ? Done.unchanged(answer) : Done.changed(answer);
  }

  private static boolean fits(Txn txn, long keys, long bytes) {
    try {
      txn.admit(keys, bytes);
      return keys <= MOST_KEYS && bytes <= MOST_BYTES;
    } catch (Refusal tooLarge) {
      return false;
    }
  }

  private void forget(Txn txn, String id, OrderState order) {
    OrderChange change = new OrderChange(txn, id, buyer, OrderStep.Type.AMEND);
    if (order.usesAllowances()) {
      order.lines().forEach(claim -> change.releaseAllowance(claim, claim.kept()));
    }
    List<Claim> lines = order.lines().stream().map(claim -> claim.under(null)).toList();
    change.write(
        "order.anonymized", 0, order.reshaped(order.state(), lines, order.shares()).ownedBy(null));
  }

  @Override
  public String name() {
    return "forgetBuyer";
  }

  @Override
  public List<?> meaning() {
    return List.of(buyer);
  }

  @Override
  public List<?> parts() {
    return List.of("buyer");
  }

  @Override
  public Forgotten restore(JsonNode view) {
    return Json.read(view, Forgotten.class);
  }
}
