package dev.dibs.internal.stock;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dibs.Line;
import dev.dibs.Location;
import dev.dibs.Page;
import dev.dibs.Reason;
import dev.dibs.internal.audit.Books;
import dev.dibs.internal.input.Check;
import dev.dibs.internal.input.Limits;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.notes.Note;
import dev.dibs.internal.notes.Notes;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.Query;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.supply.Claim;
import dev.dibs.internal.supply.Offer;
import dev.dibs.internal.supply.OrderStep;
import dev.dibs.internal.supply.Spread;
import dev.dibs.internal.supply.Supply;
import dev.dibs.internal.supply.Want;
import dev.dibs.store.Key;
import dev.dibs.store.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How orders take from items. */
public final class ItemSupply implements Supply {
  static final ItemSupply INSTANCE = new ItemSupply();

  @Override
  public Kind kind() {
    return ItemState.KIND;
  }

  @Override
  public @Nullable Want want(Line line) {
    return line instanceof Line.OfItem item
        ? new ItemWant(
            ItemState.key(Check.name("sku", item.sku())),
            Check.range("quantity", item.quantity(), 1, Limits.QUANTITY),
            item.locations() == null ? List.of() : checked(item.locations()))
        : null;
  }

  private static List<String> checked(List<String> locations) {
    if (locations.isEmpty() || locations.size() > Limits.LINE_LOCATIONS) {
      throw Refusal.invalid("locations", "must have from 1 to " + Limits.LINE_LOCATIONS + " names");
    }
    return IntStream.range(0, locations.size())
        .mapToObj(i -> Check.name("locations[" + i + "]", locations.get(i)))
        .distinct()
        .toList();
  }

  @Override
  public Map<String, Class<? extends Claim.Detail>> storedDetails() {
    return Map.of(ItemDetail.FIELD, ItemDetail.class);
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
  public List<Want> allocate(Txn txn, List<Want> wants, List<Claim> held, boolean split) {
    return Routing.allocate(txn, wants, held, split);
  }

  @Override
  public void check(OrderStep step, Offer offer, Want want, @Nullable Claim had) {
    Key key = want.key();
    ItemWant.Plan plan = ((ItemWant) want).plan();
    // Choosing locations may have settled notes.
    ItemState item = plan == null ? (ItemState) offer : ItemState.roughly(step.txn(), key);
    if (plan == null) {
      requireServable(item, (ItemWant) want);
    }
    long growth = want.quantity() - (had == null ? 0 : had.quantity());
    long lacking = 0;
    if (growth > 0) {
      step.requireOnSale(key, item.terms());
      lacking = growth - Notes.availableUpTo(step.txn(), key, item, growth);
    }
    if (plan != null) {
      lacking = Math.max(lacking, plan.lacking());
    }
    if (lacking > 0) {
      String at = plan == null ? null : plan.judgedAt();
      step.lacks(
          new Reason.Shortage(key.path(), null, want.quantity(), want.quantity() - lacking, at));
    }
  }

  /** An item without locations is at {@code default}, unless its stock is not its own. */
  private static void requireServable(ItemState item, ItemWant want) {
    List<String> only = want.only();
    if (!only.isEmpty()
        && !only.contains(Location.DEFAULT)
        && !want.part()
        && !item.terms().untracked()
        && item.terms().uses().isEmpty()) {
      throw Refusal.notFound(Locations.key(want.key(), only.get(0)));
    }
  }

  @Override
  public Claim take(OrderStep step, Want want, @Nullable Claim had, @Nullable String allowance) {
    ItemDetail detail = promise(step, want.key(), (ItemWant) want, had);
    long incarnation = ItemState.roughly(step.txn(), want.key()).incarnation();
    return new Claim(want.key().path(), incarnation, want.quantity(), allowance, detail);
  }

  @Override
  public Claim wish(Offer offer, Want want, @Nullable String allowance) {
    ItemDetail detail = ItemDetail.of(((ItemWant) want).only(), List.of());
    return new Claim(
        want.key().path(), ((ItemState) offer).incarnation(), want.quantity(), allowance, detail);
  }

  @Override
  public void release(OrderStep step, Claim held) {
    promise(step, held.key(), new ItemWant(held.key(), 0, List.of()), held);
  }

  /** Turns what a claim has into what is wanted, and returns where that comes from. */
  @CanIgnoreReturnValue
  private static ItemDetail promise(OrderStep step, Key key, ItemWant want, @Nullable Claim had) {
    Txn txn = step.txn();
    ItemState item = ItemState.roughly(txn, key);
    long units = want.quantity();
    boolean buys = step.type().buys();
    boolean wasBought = step.type() == OrderStep.Type.EXCHANGE;
    long own = had == null ? 0 : had.quantity();
    long bought = (buys ? units : 0) - (wasBought ? own : 0);
    long held = units - own - bought;
    boolean plain = !item.hasLocations() && !item.takesBackorders() && want.only().isEmpty();
    if (plain && (had == null || !had.detail().mayWait())) {
      move(step, key, item, movement(step, 0, held, bought, bought, List.of()));
      return ItemDetail.NONE;
    }
    Allotment allotment = new Allotment(txn, key, item, had);
    Map<String, Long> atDefault = units == 0 ? Map.of() : Map.of(Location.DEFAULT, units);
    allotment.promise(want.plan() == null ? atDefault : want.plan().units(), wasBought, buys);
    move(
        step,
        key,
        ItemState.roughly(txn, key),
        movement(step, 0, held, bought, bought, allotment.parts()));
    return allotment.detail(want.part() && !item.hasLocations() ? List.of() : want.only());
  }

  /** A first location would add {@code default} to each step of the claim. */
  @Override
  public void keepSmall(Txn txn, Claim held, long until) {
    ItemState item = ItemState.require(txn, held.key());
    if (!item.hasLocations() && until > item.spread().noneUntil()) {
      txn.put(held.key(), item.withTerms(item.terms().withSpread(Spread.noneUntil(until))));
    }
  }

  @Override
  public void loadConfirmation(Keys keys, String orderId, Claim held) {
    if (keys.joined()) {
      keys.expectAbsent(Note.key(held.key(), orderId, true));
    }
    if (!keys.joined() || held.detail().mayWait()) {
      held.detail().load(keys, held);
    }
  }

  @Override
  public void confirm(OrderStep step, Claim held) {
    Key key = held.key();
    long units = held.quantity();
    List<Movement.Part> parts = new ArrayList<>(0);
    for (Source source : ItemDetail.of(held).from()) {
      if (source.location() != null) {
        parts.add(new Movement.Part(source.place(), 0, -source.open(), source.open()));
      }
    }
    Movement movement = movement(step, 0, -units, units, units, parts);
    if (step.txn().joined()) {
      leaveNote(step, key, movement);
      step.report(new ItemReport(key.path(), movement, null));
    } else {
      move(step, key, ItemState.roughly(step.txn(), key), movement);
    }
  }

  @Override
  public Want again(Txn txn, Want want, Claim expired) {
    return want.within(expired.asked());
  }

  @Override
  public void checkFulfilment(OrderStep step, Claim bought, Want portion) {
    ItemState item = step.txn().get(portion.key(), ItemState.class);
    if (item == null || !isOf(bought, item)) {
      if (step.type() == OrderStep.Type.UNSHIP) {
        throw Refusal.notFound(portion.key());
      }
      return;
    }
    String at = location(step, portion.key(), item);
    if (step.type() == OrderStep.Type.SHIP && !item.terms().untracked()) {
      long units = portion.quantity();
      long ready = new Allotment(step.txn(), portion.key(), item, bought).shippable(units, at);
      if (ready < units) {
        step.lacks(new Reason.Shortage(bought.name(), null, units, ready, at));
      }
    }
  }

  /** Shipped units can outlive their item, and are nothing to a later item of the same sku. */
  private static boolean isOf(Claim claim, ItemState item) {
    return item.incarnation() == claim.incarnation();
  }

  /** Returns the location that a step names, which means nothing to an item without any. */
  private static @Nullable String location(OrderStep step, Key key, ItemState item) {
    return step.location() == null || !item.hasLocations()
        ? null
        : Locations.meant(step.txn(), key, item, step.location());
  }

  @Override
  public Claim.Detail fulfil(OrderStep step, Claim bought, Want portion) {
    Txn txn = step.txn();
    Key key = portion.key();
    ItemState item = txn.get(key, ItemState.class);
    if (item == null || !isOf(bought, item)) {
      return bought.detail();
    }
    long units = portion.quantity();
    long shelved = item.terms().untracked() ? 0 : units;
    Allotment allotment = new Allotment(txn, key, item, bought);
    String at = location(step, key, item);
    switch (step.type()) {
      case SHIP -> allotment.ship(units, at);
      case UNSHIP -> allotment.unship(units, at);
      case REFUND -> allotment.refund(units);
      default -> allotment.takeBack(units, at, step.type() == OrderStep.Type.RESTOCK);
    }
    List<Movement.Part> parts = allotment.parts();
    Movement movement =
        switch (step.type()) {
          case SHIP -> movement(step, -shelved, 0, -units, 0, parts);
          case UNSHIP -> movement(step, shelved, 0, units, 0, parts);
          case REFUND -> movement(step, 0, 0, -units, -units, parts);
          case RESTOCK -> movement(step, shelved, 0, 0, -units, parts);
          default -> movement(step, 0, 0, 0, -units, parts);
        };
    move(step, key, ItemState.require(txn, key), movement);
    return allotment.detail(ItemDetail.of(bought).only());
  }

  private static Movement movement(
      OrderStep step,
      long onHand,
      long held,
      long committed,
      long sold,
      List<Movement.Part> parts) {
    return new Movement(
        Movement.Type.of(step.type()),
        step.orderId(),
        onHand,
        held,
        committed,
        sold,
        step.reference(),
        parts);
  }

  /** Moves an item's totals and its locations, if any of them moves. */
  private static void move(OrderStep step, Key key, ItemState item, Movement movement) {
    Movement by = movement.locatedIn(item);
    if ((by.onHand() | by.held() | by.committed() | by.sold()) == 0 && by.parts().isEmpty()) {
      return;
    }
    Txn txn = step.txn();
    long promised = by.held() + by.committed();
    StockChange change = null;
    if (step.reserves()) {
      Margins.reserve(txn, key, item, promised);
      Locations.reserve(txn, key, by);
      leaveNote(step, key, by);
    } else {
      ItemState from = by.onHand() > promised ? Margins.beforeRelease(txn, key, item) : item;
      change = StockChange.apply(txn, key, from, by);
    }
    step.report(new ItemReport(key.path(), by, change));
  }

  /** The units of a placing or a confirmation are those that become held or committed. */
  private static void leaveNote(OrderStep step, Key key, Movement by) {
    List<Note.Part> parts = new ArrayList<>(by.parts().size());
    for (Movement.Part part : by.parts()) {
      parts.add(new Note.Part(part.location(), Math.max(part.held(), part.committed())));
    }
    step.leaveNote(key, Math.max(by.held(), by.committed()), parts);
  }

  @Override
  public Optional<Set<String>> holders(Query.Lookup lookup, Key key) {
    return Holders.of(lookup, key);
  }

  @Override
  public Page<Taker> takers(Query.Lookup lookup, Key key, @Nullable String after) {
    return Takers.of(lookup, key, after);
  }

  @Override
  public void audit(Books books, List<Owned> claims) {
    ItemAudit.enterClaims(books, claims);
  }

  @Override
  public long auditNote(Books books, Claim claim, Key totals, Note.Step step, long stamp) {
    Note due = new Note(0, step, claim.quantity(), 0, List.of());
    ItemAudit.count(books, claim, due.bought() - due.taken(), -due.bought(), -due.bought(), stamp);
    for (Source source : ItemDetail.of(claim).from()) {
      Note there = new Note(0, step, source.quantity(), 0, List.of());
      LocationAudit.count(
          books,
          claim.name(),
          source.place(),
          there.bought() - there.taken(),
          -there.bought(),
          stamp);
    }
    return claim.quantity();
  }
}
