package dev.dibs.internal.stock;

import dev.dibs.Done;
import dev.dibs.Item;
import dev.dibs.internal.rules.IfMatch;
import dev.dibs.internal.rules.Txn;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads an item. */
public final class GetItem extends ItemCommand {
  private final boolean listed;

  public GetItem(String sku) {
    this(sku, false);
  }

  private GetItem(String sku, boolean listed) {
    super(sku, IfMatch.NONE);
    this.listed = listed;
  }

  /** Reads an item as one of many, which leaves out its locations if it has many too. */
  static GetItem listed(String sku) {
    return new GetItem(sku, true);
  }

  @Override
  @Nullable Collection<String> named() {
    return listed ? List.of() : null;
  }

  @Override
  public Done<Item> decide(Txn txn) {
    return Done.unchanged(view(txn, current(txn)));
  }

  @Override
  public Intent intent() {
    return Intent.READ;
  }

  @Override
  public String name() {
    return "getItem";
  }

  @Override
  public List<?> meaning() {
    return List.of(sku);
  }
}
