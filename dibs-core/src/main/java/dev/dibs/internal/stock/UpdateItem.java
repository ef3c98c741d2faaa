package dev.dibs.internal.stock;

import dev.dibs.Done;
import dev.dibs.Item;
import dev.dibs.Settings;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.rules.IfMatch;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.supply.LimitGroup;
import dev.dibs.internal.supply.Parts;
import dev.dibs.internal.supply.Terms;
import dev.dibs.internal.supply.TermsPatch;
import java.util.List;

/** Changes an item's settings. */
public final class UpdateItem extends ItemCommand {
  private final TermsPatch settings;

  public UpdateItem(String sku, IfMatch ifMatch, Settings settings) {
    super(sku, ifMatch);
    this.settings = TermsPatch.forItem(settings);
  }

  @Override
  public void load(Keys keys) {
    super.load(keys);
    Opening.load(keys, sku, settings);
    Parts.load(keys, key, settings.uses());
  }

  @Override
  public Done<Item> decide(Txn txn) {
    ItemState item = current(txn);
    Terms terms = settings.applyTo(item.terms());
    if (terms.equals(item.terms())) {
      return Done.unchanged(view(txn, item));
    }
    if (item.hasLocations() && terms.backorderLimit() != 0) {
      throw Refusal.invalid(
          "backorderLimit", "is set on each location, since " + key + " has some");
    }
    if (item.hasLocations() && terms.untracked()) {
      throw Refusal.invalid("tracked", "must stay true while " + key + " has locations");
    }
    Parts.follow(txn, key, item.terms(), terms);
    boolean sold = item.held() + item.sold() > 0;
    terms = LimitGroup.carryOver(txn, item.ownLimit(sku), sold, item.terms(), terms);
    return Done.changed(
        change(txn, item, item.withTerms(terms), Movement.ofShelf(Movement.Type.UPDATED, 0, null)));
  }

  @Override
  public String name() {
    return "updateItem";
  }

  @Override
  public int weight() {
    return 100 + settings.weight();
  }

  @Override
  public List<?> meaning() {
    return List.of(sku, ifMatch, settings.meaning());
  }

  @Override
  public List<?> parts() {
    return List.of("sku", "ifMatch", "settings");
  }
}
