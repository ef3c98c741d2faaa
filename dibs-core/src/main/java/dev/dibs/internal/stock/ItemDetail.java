package dev.dibs.internal.stock;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.dibs.Order;
import dev.dibs.internal.supply.Claim;
import dev.dibs.internal.supply.Supply;
import dev.dibs.internal.supply.Want;
import dev.dibs.store.Key;

/** An item's units are all alike, so a claim on them stores no detail. */
enum ItemDetail implements Claim.Detail {
  NONE;

  @Override
  public Supply supply() {
    return ItemSupply.INSTANCE;
  }

  @Override
  public Key key(Claim claim) {
    return ItemState.key(claim.name());
  }

  @Override
  public String ownLimit(Claim claim) {
    return ItemState.limitOf(claim.incarnation());
  }

  @Override
  public Want asked(Claim claim) {
    return new ItemWant(key(claim), claim.quantity());
  }

  @Override
  public Order.Part view(Claim claim) {
    return new Order.ItemPart(
        claim.name(), claim.quantity(), claim.shipped(), claim.refunded(), claim.returned());
  }

  /** The item and a page of its history. */
  @Override
  public long keysOfStep(Claim claim) {
    return 2;
  }

  @Override
  public long bytesOfStep(Claim claim, String orderId) {
    return 4_000;
  }

  @Override
  public int weight() {
    return 0;
  }

  @Override
  public void writeField(JsonGenerator json) {}
}
