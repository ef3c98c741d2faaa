package dev.dibs.internal.stock;

import dev.dibs.Code;
import dev.dibs.Done;
import dev.dibs.Item;
import dev.dibs.Settings;
import dev.dibs.internal.input.Check;
import dev.dibs.internal.input.Limits;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.rules.IfMatch;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.supply.Parts;
import dev.dibs.internal.supply.Terms;
import dev.dibs.internal.supply.TermsPatch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Creates an item. */
public final class CreateItem extends ItemCommand {
  private final long onHand;
  private final TermsPatch settings;

  public CreateItem(String sku, IfMatch ifMatch, @Nullable Long onHand, Settings settings) {
    super(sku, ifMatch);
    this.onHand = onHand == null ? 0 : Check.range("onHand", onHand, 0, Limits.TOTAL);
    this.settings = TermsPatch.forItem(settings);
    if (onHand == null && !this.settings.applyTo(Terms.DEFAULT).untracked()) {
      throw Refusal.invalid("onHand", "is required");
    }
  }

  @Override
  public void load(Keys keys) {
    super.load(keys);
    Opening.load(keys, sku, settings);
    Parts.load(keys, key, settings.uses());
  }

  @Override
  public Done<Item> decide(Txn txn) {
    Terms terms = settings.applyTo(Terms.DEFAULT);
    ItemState existing = txn.get(key, ItemState.class);
    if (existing != null) {
      ifMatch.require(existing.etag());
      throw new Refusal(Code.ALREADY_EXISTS, key + " exists already");
    }
    Parts.follow(txn, key, Terms.DEFAULT, terms);
    ItemState empty = ItemState.empty(txn.newId(), terms);
    ItemState counted = empty.counted(Marks.offset(empty, "created", 0, onHand), txn.now(), 0);
    return Done.created(
        change(txn, empty, counted, Movement.ofShelf(Movement.Type.CREATED, onHand, null)));
  }

  @Override
  public String name() {
    return "createItem";
  }

  @Override
  public int weight() {
    return 100 + settings.weight();
  }

  @Override
  public List<?> meaning() {
    return List.of(sku, onHand, settings.meaning());
  }

  @Override
  public List<?> parts() {
    return List.of("sku", "onHand", "settings");
  }
}
