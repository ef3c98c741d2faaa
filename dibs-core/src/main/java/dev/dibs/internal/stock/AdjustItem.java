package dev.dibs.internal.stock;

import dev.dibs.Done;
import dev.dibs.Item;
import dev.dibs.internal.Json;
import dev.dibs.internal.input.Check;
import dev.dibs.internal.rules.IfMatch;
import dev.dibs.internal.rules.Txn;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds units to the shelf or removes some. */
public final class AdjustItem extends ItemCommand {
  private final Movement movement;

  public AdjustItem(String sku, IfMatch ifMatch, long delta, @Nullable String reason) {
    super(sku, ifMatch);
    this.movement =
        Movement.ofShelf(
            Movement.Type.ADJUSTED, Check.total("delta", delta), Check.text("reason", reason));
  }

  @Override
  public Done<Item> decide(Txn txn) {
    ItemState item = current(txn);
    return Done.changed(change(txn, item, item, movement));
  }

  @Override
  public boolean needsKey() {
    return true;
  }

  @Override
  public String name() {
    return "adjustItem";
  }

  @Override
  public int weight() {
    return 100 + Json.weight(movement.reason());
  }

  @Override
  public List<?> meaning() {
    return Arrays.asList(sku, ifMatch, movement.onHand(), movement.reason());
  }

  @Override
  public List<?> parts() {
    return List.of("sku", "ifMatch", "delta", "reason");
  }
}
