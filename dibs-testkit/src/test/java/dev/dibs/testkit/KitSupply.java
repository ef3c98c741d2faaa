package dev.dibs.testkit;

import dev.dibs.Line;
import dev.dibs.internal.audit.Books;
import dev.dibs.internal.notes.Note;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.stock.ItemSupply;
import dev.dibs.internal.supply.Claim;
import dev.dibs.internal.supply.Offer;
import dev.dibs.internal.supply.OrderStep;
import dev.dibs.internal.supply.Supply;
import dev.dibs.internal.supply.Terms;
import dev.dibs.internal.supply.Want;
import dev.dibs.store.Key;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Gives parts to the items whose sku starts with "kit-". Test classes come first on the class path,
 * so it sees their lines before the supply of items does, to which it leaves all else.
 */
public final class KitSupply implements Supply {
  static final Map<String, List<Line>> PARTS = new ConcurrentHashMap<>();

  private final Supply items = new ItemSupply();

  private record KitWant(Supply supply, Want item) implements Want {
    @Override
    public Key key() {
      return item.key();
    }

    @Override
    public long quantity() {
      return item.quantity();
    }

    @Override
    public Want withQuantity(long quantity) {
      return new KitWant(supply, item.withQuantity(quantity));
    }

    @Override
    public List<?> meaning() {
      return item.meaning();
    }
  }

  private record Kit(Offer item, List<Want> uses) implements Offer {
    @Override
    public Terms terms() {
      return item.terms();
    }

    @Override
    public String ownLimit(String name) {
      return item.ownLimit(name);
    }

    @Override
    public int weight() {
      return item.weight();
    }
  }

  @Override
  public Want want(Line line) {
    return line instanceof Line.OfItem item && item.sku() != null && item.sku().startsWith("kit-")
        ? new KitWant(this, items.want(line))
        : null;
  }

  @Override
  public Offer offer(Txn txn, Key key) {
    return new Kit(items.offer(txn, key), PARTS.get(key.path()).stream().map(items::want).toList());
  }

  @Override
  public void check(OrderStep step, Offer offer, Want want, Claim had) {
    items.check(step, ((Kit) offer).item(), want, had);
  }

  @Override
  public Claim take(OrderStep step, Want want, Claim had, String allowance) {
    return items.take(step, want, had, allowance);
  }

  @Override
  public void release(OrderStep step, Claim held) {
    throw notItsOwn();
  }

  @Override
  public void confirm(OrderStep step, Claim held) {
    throw notItsOwn();
  }

  @Override
  public Claim.Detail fulfil(OrderStep step, Claim bought, Want portion) {
    throw notItsOwn();
  }

  @Override
  public void audit(Books books, List<Owned> claims) {
    throw notItsOwn();
  }

  @Override
  public long auditNote(Books books, Claim claim, Key totals, Note.Step step, long stamp) {
    throw notItsOwn();
  }

  private static AssertionError notItsOwn() {
    return new AssertionError("the claim on a kit is an item's");
  }
}
