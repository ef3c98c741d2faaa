package dev.dibs.internal.orders;

import dev.dibs.Code;
import dev.dibs.Done;
import dev.dibs.Line;
import dev.dibs.Order;
import dev.dibs.internal.Json;
import dev.dibs.internal.input.Check;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.rules.IfMatch;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.supply.Claim;
import dev.dibs.internal.supply.OrderStep;
import dev.dibs.internal.supply.Want;
import dev.dibs.store.Key;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives back unshipped units of a paid order and takes others, all or nothing. It is an amendment
 * of the order's {@link Pending} units, so only the net change reaches a supply.
 */
public final class ExchangeOrder extends OrderCommand {
  private final List<Want> give;
  private final List<Want> take;
  private final @Nullable String reference;

  public ExchangeOrder(
      String id, IfMatch ifMatch, List<Line> give, List<Line> take, @Nullable String reference) {
    super(id, ifMatch);
    if (give.isEmpty() && take.isEmpty()) {
      throw Refusal.invalid("take", "is required when nothing is given back");
    }
    this.give = Wants.in("give", give, ExchangeOrder::requireReturnable);
    this.take = Wants.in("take", take, want -> {});
    this.reference = Check.optionalName("reference", reference);
  }

  private static void requireReturnable(Want given) {
    given.requireSpecific();
    given.requireUnrouted();
  }

  @Override
  public void load(Keys keys) {
    OrderState order = loadWithLines(keys, key);
    if (order != null) {
      take.forEach(want -> Wants.load(keys, want, order.buyer()));
    }
  }

  @Override
  public Done<Order> decide(Txn txn) {
    OrderState order = current(txn);
    requireConfirmed(txn, order);
    order.settleNotes(txn, id);
    Pending pending = new Pending(order);
    OrderState before = pending.asOrder();
    Allocation allocation = Allocation.of(txn, wanted(before.asked()), before, !order.whole());
    OrderChange change =
        new OrderChange(txn, id, order.buyer(), OrderStep.Type.EXCHANGE, reference, null);
    excuseWhatDoesNotGrow(change, before.lines(), allocation.wants());
    List<Claim> claims = Taking.reshape(change, before.lines(), allocation);
    OrderState exchanged =
        pending.replacedBy(change, before.next(before.state(), claims, allocation.shares()));
    Wants.requireWithinLimits(exchanged.asked().stream().map(Claim::held).toList());
    Taking.admit(txn, id, exchanged);
    return Done.changed(change.finish(order, exchanged));
  }

  /** Returns all that the order is to have unshipped. */
  private List<Want> wanted(List<Claim> lines) {
    List<Want> wants = new ArrayList<>(lines.stream().map(Claim::held).toList());
    for (Want given : give) {
      int index = Wants.indexIn(lines, given);
      if (index < 0 || !wants.get(index).covers(given)) {
        throw new Refusal(
            Code.EXCEEDS_ORDER,
            key + " does not have that much of " + given.key() + " unshipped to give back");
      }
      wants.set(index, wants.get(index).without(given));
    }
    for (Want taken : take) {
      int index = Wants.indexIn(lines, taken);
      boolean adds = index >= 0 && wants.get(index).quantity() > 0;
      wants.add(adds ? taken.joining(wants.get(index)) : taken);
    }
    wants.removeIf(want -> want.quantity() == 0);
    return Wants.summedIn("take", wants);
  }

  private static void excuseWhatDoesNotGrow(OrderChange change, List<Claim> had, List<Want> wants) {
    Map<Key, Long> growth = new HashMap<>();
    wants.forEach(want -> growth.merge(want.key(), want.amount(), Long::sum));
    had.forEach(claim -> growth.merge(claim.key(), -claim.held().amount(), Long::sum));
    growth.values().removeIf(units -> units > 0);
    change.needNotBeOnSale(growth.keySet());
  }

  @Override
  public boolean needsKey() {
    return true;
  }

  @Override
  public String name() {
    return "exchangeOrder";
  }

  @Override
  public List<?> meaning() {
    return Arrays.asList(id, ifMatch, Wants.meaning(give), Wants.meaning(take), reference);
  }

  @Override
  public List<?> parts() {
    return List.of("id", "ifMatch", "give", "take", "reference");
  }

  @Override
  public int weight() {
    return 100 + Json.weight(reference) + Wants.weight(give) + Wants.weight(take);
  }
}
