package dev.dibs.internal.stock;

import dev.dibs.Code;
import dev.dibs.Done;
import dev.dibs.Item;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.rules.IfMatch;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.supply.PartUse;
import dev.dibs.internal.supply.Parts;
import java.util.List;

/** Deletes an item of which nothing is promised. Its history stays. */
public final class DeleteItem extends ItemCommand {
  public DeleteItem(String sku, IfMatch ifMatch) {
    super(sku, ifMatch);
  }

  @Override
  public void load(Keys keys) {
    super.load(keys);
    keys.need(PartUse.key(sku));
  }

  @Override
  public Done<Item> decide(Txn txn) {
    ItemState item = current(txn);
    long promised = item.held() + item.committed();
    if (promised > 0) {
      throw new Refusal(Code.IN_USE, key + " has " + promised + " units held or not yet shipped");
    }
    Parts.beforeDeletion(txn, key, item.terms());
    change(txn, item, item, Movement.ofShelf(Movement.Type.DELETED, -item.onHand(), null));
    txn.delete(key);
    return Done.changed(view(txn, item));
  }

  @Override
  public String name() {
    return "deleteItem";
  }

  @Override
  public List<?> meaning() {
    return List.of(sku, ifMatch);
  }

  @Override
  public List<?> parts() {
    return List.of("sku", "ifMatch");
  }
}
