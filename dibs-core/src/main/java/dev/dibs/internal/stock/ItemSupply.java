package dev.dibs.internal.stock;

import dev.dibs.Line;
import dev.dibs.Reason;
import dev.dibs.internal.audit.Books;
import dev.dibs.internal.input.Check;
import dev.dibs.internal.input.Limits;
import dev.dibs.internal.notes.Note;
import dev.dibs.internal.notes.Notes;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.Query;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.supply.Claim;
import dev.dibs.internal.supply.Offer;
import dev.dibs.internal.supply.OrderStep;
import dev.dibs.internal.supply.Supply;
import dev.dibs.internal.supply.Want;
import dev.dibs.store.Key;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How orders take from items. */
public final class ItemSupply implements Supply {
  static final ItemSupply INSTANCE = new ItemSupply();

  @Override
  public @Nullable Want want(Line line) {
    return line instanceof Line.OfItem item
        ? new ItemWant(
            ItemState.key(Check.name("sku", item.sku())),
            Check.range("quantity", item.quantity(), 1, Limits.QUANTITY))
        : null;
  }

  @Override
  public Claim.Detail impliedDetail() {
    return ItemDetail.NONE;
  }

  @Override
  public Offer offer(Txn txn, Key key) {
    return ItemState.roughly(txn, key);
  }

  @Override
  public void check(OrderStep step, Offer offer, Want want, @Nullable Claim had) {
    long own = had == null ? 0 : had.quantity();
    if (want.quantity() <= own) {
      return;
    }
    Key key = want.key();
    step.requireOnSale(key, offer.terms());
    long most =
        own + Notes.availableUpTo(step.txn(), key, (ItemState) offer, want.quantity() - own);
    if (want.quantity() > most) {
      step.lacks(new Reason.Shortage(key.path(), null, want.quantity(), most));
    }
  }

  @Override
  public Claim take(OrderStep step, Want want, @Nullable Claim had, @Nullable String allowance) {
    Key key = want.key();
    ItemState item = ItemState.roughly(step.txn(), key);
    long own = had == null ? 0 : had.quantity();
    long bought = step.type().buys() ? want.quantity() : 0;
    move(step, key, item, movement(step, 0, want.quantity() - bought - own, bought, bought));
    return new Claim(key.path(), item.incarnation(), want.quantity(), allowance, ItemDetail.NONE);
  }

  @Override
  public void release(OrderStep step, Claim held) {
    Key key = held.key();
    move(step, key, ItemState.roughly(step.txn(), key), movement(step, 0, -held.quantity(), 0, 0));
  }

  @Override
  public void loadConfirmation(Keys keys, String orderId, Claim held) {
    if (keys.joined()) {
      keys.expectAbsent(Note.key(held.key(), orderId, true));
    } else {
      keys.need(held.key());
    }
  }

  @Override
  public void confirm(OrderStep step, Claim held) {
    Key key = held.key();
    long units = held.quantity();
    Movement movement = movement(step, 0, -units, units, units);
    if (step.txn().joined()) {
      step.leaveNote(key, units);
      step.report(new ItemReport(key.path(), movement, null));
    } else {
      move(step, key, ItemState.roughly(step.txn(), key), movement);
    }
  }

  /** Backordered or missing units cannot ship. */
  @Override
  public void checkFulfilment(OrderStep step, Claim bought, Want portion) {
    if (step.type() == OrderStep.Type.SHIP) {
      ItemState item = ItemState.require(step.txn(), portion.key());
      long onHand = item.onHand();
      if (portion.quantity() > onHand && !item.terms().untracked()) {
        step.lacks(new Reason.Shortage(bought.name(), null, portion.quantity(), onHand));
      }
    }
  }

  @Override
  public Claim.Detail fulfil(OrderStep step, Claim bought, Want portion) {
    ItemState item = step.txn().get(portion.key(), ItemState.class);
    // Shipped units can outlive their item, and are nothing to a later item of the same sku.
    if (item != null && item.incarnation() == bought.incarnation()) {
      long units = portion.quantity();
      long shelved = item.terms().untracked() ? 0 : units;
      Movement movement =
          switch (step.type()) {
            case SHIP -> movement(step, -shelved, 0, -units, 0);
            case REFUND -> movement(step, 0, 0, -units, -units);
            case RESTOCK -> movement(step, shelved, 0, 0, -units);
            default -> movement(step, 0, 0, 0, -units);
          };
      move(step, portion.key(), item, movement);
    }
    return bought.detail();
  }

  private static Movement movement(
      OrderStep step, long onHand, long held, long committed, long sold) {
    return new Movement(
        Movement.Type.of(step.type()),
        step.orderId(),
        onHand,
        held,
        committed,
        sold,
        step.reference());
  }

  /** Moves an item's totals, if any of them moves. */
  private static void move(OrderStep step, Key key, ItemState item, Movement by) {
    if ((by.onHand() | by.held() | by.committed() | by.sold()) == 0) {
      return;
    }
    Txn txn = step.txn();
    long promised = by.held() + by.committed();
    StockChange change = null;
    if (step.reserves()) {
      Margins.reserve(txn, key, item, promised);
      step.leaveNote(key, promised);
    } else {
      ItemState from = by.onHand() > promised ? Margins.beforeRelease(txn, key, item) : item;
      change = StockChange.apply(txn, key, from, by);
    }
    step.report(new ItemReport(key.path(), by, change));
  }

  @Override
  public Optional<Set<String>> holders(Query.Lookup lookup, Key key) {
    return Holders.of(lookup, key);
  }

  @Override
  public void audit(Books books, List<Owned> claims) {
    ItemAudit.enterClaims(books, claims);
  }

  @Override
  public long auditNote(Books books, Claim claim, Key totals, Note.Step step, long stamp) {
    Note due = new Note(0, step, claim.quantity(), 0);
    ItemAudit.count(books, claim, due.bought() - due.taken(), -due.bought(), -due.bought(), stamp);
    return claim.quantity();
  }
}
