package dev.dibs.internal.stock;

import dev.dibs.Done;
import dev.dibs.Item;
import dev.dibs.internal.Json;
import dev.dibs.internal.input.Check;
import dev.dibs.internal.input.Limits;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.rules.IfMatch;
import dev.dibs.internal.rules.Txn;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Moves units that nobody was promised from one location to another. */
final class TransferStock extends ItemCommand {
  private final String from;
  private final String to;
  private final long quantity;
  private final @Nullable String reason;

  TransferStock(
      String sku, IfMatch ifMatch, String from, String to, long quantity, @Nullable String reason) {
    super(sku, ifMatch);
    this.from = Check.name("from", from);
    this.to = Check.name("to", to);
    this.quantity = Check.range("quantity", quantity, 1, Limits.TOTAL);
    this.reason = Check.text("reason", reason);
    if (this.from.equals(this.to)) {
      throw Refusal.invalid("to", "must be another location than from");
    }
  }

  @Override
  Collection<String> named() {
    return List.of(from, to);
  }

  @Override
  public Done<Item> decide(Txn txn) {
    ItemState item = current(txn);
    Locations.meant(txn, key, item, from);
    Locations.meant(txn, key, item, to);
    Locations.requireFree(txn, Locations.key(key, from), quantity);
    Movement movement =
        Movement.at(
            Movement.Type.TRANSFERRED,
            reason,
            new Movement.Part(from, -quantity, 0, 0),
            new Movement.Part(to, quantity, 0, 0));
    return Done.changed(change(txn, item, item, movement));
  }

  @Override
  public boolean needsKey() {
    return true;
  }

  @Override
  public String name() {
    return "transferStock";
  }

  @Override
  public int weight() {
    return 100 + Json.weight(reason);
  }

  @Override
  public List<?> meaning() {
    return Arrays.asList(sku, ifMatch, from, to, quantity, reason);
  }

  @Override
  public List<?> parts() {
    return List.of("sku", "ifMatch", "from", "to", "quantity", "reason");
  }
}
