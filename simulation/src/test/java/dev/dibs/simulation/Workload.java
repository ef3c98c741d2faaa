package dev.dibs.simulation;

import dev.dibs.Count;
import dev.dibs.Done;
import dev.dibs.Increment;
import dev.dibs.Item;
import dev.dibs.Lease;
import dev.dibs.Location;
import dev.dibs.Order;
import dev.dibs.Outcome;
import dev.dibs.Pool;
import dev.dibs.Settings;
import dev.dibs.StoredRecord;
import dev.dibs.Use;
import dev.dibs.simulation.model.Amount;
import dev.dibs.simulation.model.CounterOps;
import dev.dibs.simulation.model.Exchange;
import dev.dibs.simulation.model.Forget;
import dev.dibs.simulation.model.Fulfil;
import dev.dibs.simulation.model.LeaseOps;
import dev.dibs.simulation.model.Op;
import dev.dibs.simulation.model.OrderOps;
import dev.dibs.simulation.model.PoolOps;
import dev.dibs.simulation.model.RecordOps;
import dev.dibs.simulation.model.Request;
import dev.dibs.simulation.model.Rules;
import dev.dibs.simulation.model.StockOps;
import dev.dibs.simulation.model.Tag;
import dev.dibs.simulation.model.Thing;
import dev.dibs.simulation.model.Together;
import dev.dibs.simulation.model.View;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Makes random requests on a few scarce things. It remembers answers as a caller would, so that
 * many requests follow on from them and others are stale, repeated or wrong.
 */
final class Workload {
  static final List<String> SKUS = List.of("hot", "shoe", "바나나");
  static final List<String> POOLS = List.of("seats", "coupons");
  private static final String SALE = "sale";
  private static final int CROWD = 34;
  private static final List<String> UNITS = List.of("a", "b", "c", "d", "e", "f", "g", "h");
  private static final List<String> NAMES = List.of("x", "y");

  private final Dice dice;
  private final LongSupplier clock;
  private final List<Supplier<Request>> kinds = new ArrayList<>();
  private final List<Request> sent = new ArrayList<>();
  private final List<String> orderIds = new ArrayList<>(List.of("o0"));
  private final Map<String, Order> orders = new HashMap<>();
  private final Map<String, List<Item>> itemsSeen = new HashMap<>();
  private final Map<String, Tag> tags = new HashMap<>();
  private final Set<String> witnessedLives = new HashSet<>(Set.of(Tag.FOR_EVER));
  private final Map<String, Long> tokens = new HashMap<>();
  private final int snapshots;

  /** Whether most requests are sales, of things that run out during the run. */
  private final boolean rush;

  private final int percentSales;
  private final Warehouses warehouses;

  /** Whether things may have parts or be untracked. */
  private final boolean bundles;

  private int keys;
  private int crowds;

  /**
   * Whether Dibs may be left to pick units. The model cannot tell its picks in a cancelled
   * transaction.
   */
  private boolean mayPick = true;

  /** Locations need a store whose commits have room for them. */
  Workload(Dice dice, LongSupplier clock, boolean roomy) {
    this.dice = dice;
    this.clock = clock;
    this.warehouses = new Warehouses(dice, roomy);
    this.bundles = dice.percent(40);
    kinds.addAll(
        Collections.nCopies(warehouses.used() ? dice.oneOf(1, 2, 4) : 0, this::onLocation));
    this.rush = dice.percent(40);
    this.percentSales = rush ? dice.oneOf(60, 90, 97) : 0;
    this.snapshots = dice.oneOf(0, 3, 30);
    // Each run has a mix of its own: leaving kinds out lets the rest meet more often.
    kinds.addAll(Collections.nCopies(3, this::place));
    for (Supplier<Request> kind :
        List.<Supplier<Request>>of(
            this::onOrder,
            this::onOrder,
            this::onOrder,
            this::onItem,
            this::onPool,
            this::onCounter,
            this::onLease,
            this::onRecord)) {
      kinds.addAll(Collections.nCopies(dice.oneOf(0, 1, 1, 2, 4), kind));
    }
  }

  /** Returns the requests that stock the shop. */
  List<Request> opening() {
    List<Request> all = new ArrayList<>();
    all.add(Request.of(new StockOps.Create(SALE, dice.oneOf(50, 90, 200), Rules.Patch.NONE)));
    SKUS.forEach(
        sku ->
            all.add(
                Request.of(
                    rush
                        ? new StockOps.Create(sku, dice.between(8, 50), lowStock())
                        : new StockOps.Create(
                            sku, dice.oneOf(3, 10, 60), settings(false, dice.below(3))))));
    POOLS.forEach(
        pool ->
            all.add(
                Request.of(
                    new PoolOps.AddUnits(
                        pool, new TreeSet<>(UNITS.subList(0, 7)), settings(true, dice.below(2))))));
    if (bundles) {
      Rules.Patch box =
          new Rules.Patch(
              Map.of(
                  Settings.Name.USES,
                  Optional.of(List.of(new Use(SKUS.get(0), dice.between(1, 2)))),
                  Settings.Name.TRACKED,
                  Optional.of(dice.percent(50))));
      all.add(Request.of(new StockOps.UpdateItem(SKUS.get(2), box)));
      all.add(
          Request.of(
              new PoolOps.UpdatePool(
                  dice.pick(POOLS),
                  new Rules.Patch(Map.of(Settings.Name.USES, Optional.of(parts()))))));
    }
    warehouses.opening(SKUS).forEach(op -> all.add(Request.of(op)));
    for (int lot = 0; rush && lot < 3; lot++) {
      Set<String> units = new TreeSet<>();
      for (String unit : UNITS.subList(0, 7)) {
        units.add(unit + lot);
      }
      all.add(Request.of(new PoolOps.AddUnits(POOLS.get(1), units, Rules.Patch.NONE)));
    }
    return all;
  }

  private List<Use> parts() {
    return Stream.of(sku(), sku())
        .limit(dice.between(1, 2))
        .distinct()
        .map(sku -> new Use(sku, dice.oneOf(1, 1, 2)))
        .toList();
  }

  private Rules.Patch lowStock() {
    return new Rules.Patch(Map.of(Settings.Name.LOW_STOCK_AT, Optional.of(dice.between(1, 6))));
  }

  /** Returns purchases of one item, enough for the engine to treat them as a crowd. */
  List<Request> crowd() {
    // Now and then a crowd repeats some orders of the one before.
    int first = crowds++ * CROWD - dice.oneOf(0, 0, 0, 2);
    Map<Thing, Amount> one = Map.of(Thing.item(SALE), Amount.of(1));
    return IntStream.range(first, first + CROWD)
        .mapToObj(n -> Request.of(new OrderOps.Place("r" + n, null, one, 0, 0)))
        .toList();
  }

  private static List<Request> totals() {
    return Stream.<Op>concat(
            SKUS.stream().map(StockOps.GetItem::new), POOLS.stream().map(PoolOps.GetPool::new))
        .map(Request::of)
        .toList();
  }

  /** Returns reads of all that any request has named. */
  List<Request> inventory() {
    List<Op> reads = new ArrayList<>(List.of(new StockOps.GetItem(SALE)));
    orderIds.forEach(id -> reads.add(new OrderOps.GetOrder(id)));
    for (String pool : POOLS) {
      UNITS.forEach(unit -> reads.add(new PoolOps.GetUnit(pool, unit)));
    }
    for (String name : NAMES) {
      reads.add(new CounterOps.GetCounter(name));
      reads.add(new RecordOps.GetRecord(name));
    }
    return Stream.concat(totals().stream(), reads.stream().map(Request::of)).toList();
  }

  Request next() {
    if (dice.percent(percentSales)) {
      return dice.percent(85) ? sale() : onOrder();
    }
    if (!sent.isEmpty() && dice.percent(12)) {
      return dice.recent(sent, dice.oneOf(2, 8, 100));
    }
    if (dice.percent(1)) {
      return Request.of(new Forget(dice.oneOf("ann", "bo", "cy")));
    }
    if (dice.percent(snapshots)) {
      return Request.of(new Together(totals()));
    }
    Request plain = dice.percent(12) ? together() : dice.pick(kinds).get();
    String key = null;
    if (dice.percent(plain.op().needsKey() ? 97 : 25)) {
      key = "k" + (dice.percent(5) ? keys : ++keys);
    }
    Request request = new Request(plain.op(), key, plain.ifMatch());
    sent.add(request);
    return request;
  }

  /** Returns a request for a caller's transaction: mostly one of those that need no lock there. */
  Request nextInside() {
    List<String> held =
        orderIds.stream()
            .filter(id -> orders.containsKey(id) && orders.get(id).state() == Order.State.HELD)
            .toList();
    if (!held.isEmpty() && dice.percent(15)) {
      return Request.of(new OrderOps.Confirm(dice.recent(held, 4), null, false));
    }
    return !rush && dice.percent(35) ? place() : next();
  }

  /** Takes note of an answer. */
  void learn(Outcome<?> outcome) {
    if (!(outcome instanceof Done<?> done)) {
      return;
    }
    boolean onlyALocation = done.value() instanceof Item item && item.version() > 1;
    if (done.effect() == Done.Effect.CREATED && !done.replayed() && !onlyALocation) {
      witnessedLives.add(View.allOf(outcome).get(0).life());
    }
    if (done.value() instanceof Item item) {
      keepTag(item.sku(), item.etag(), item.version());
      if (witnessedLives.contains(Tag.of(item.etag(), item.version()).life())) {
        itemsSeen.computeIfAbsent(item.sku(), sku -> new ArrayList<>()).add(item);
      }
    } else if (done.value() instanceof Order order) {
      orders.put(order.id(), order);
      keepTag(order.id(), order.etag(), order.version());
    } else if (done.value() instanceof Pool pool) {
      keepTag(pool.pool(), pool.etag(), pool.version());
    } else if (done.value() instanceof StoredRecord record) {
      keepTag(record.key(), record.etag(), record.version());
    } else if (done.value() instanceof Lease lease) {
      tokens.put(lease.name(), lease.token());
    }
  }

  /** The model can judge a tag only if it saw the answer that began that life of the thing. */
  private void keepTag(String name, String etag, long version) {
    Tag tag = Tag.of(etag, version);
    if (witnessedLives.contains(tag.life()) && dice.percent(85)) {
      tags.put(name, tag);
    }
  }

  private Request together() {
    List<Request> parts = new ArrayList<>();
    for (int left = 1 + dice.below(3); left >= 0; left--) {
      mayPick = left == 0;
      parts.add(dice.pick(kinds).get());
    }
    return Request.of(new Together(parts));
  }

  /** Returns an order that only the totals can stand in the way of, so that its commit commutes. */
  private Request sale() {
    String id = "o" + orderIds.size();
    orderIds.add(id);
    Map<Thing, Amount> wants = new LinkedHashMap<>();
    for (int lines = dice.oneOf(1, 1, 1, 2); lines > 0; lines--) {
      Thing thing = dice.percent(85) ? Thing.item(sku()) : Thing.pool(POOLS.get(1));
      wants.put(thing, Amount.of(dice.oneOf(1, 1, 2, 3)));
    }
    return Request.of(new OrderOps.Place(id, "ann", wants, dice.percent(40) ? lifetime() : 0, 0));
  }

  private Request place() {
    String id = dice.percent(6) ? dice.recent(orderIds, 5) : "o" + orderIds.size();
    if (!orderIds.contains(id)) {
      orderIds.add(id);
    }
    long hold = dice.percent(60) ? lifetime() : 0;
    long maxHold = dice.percent(hold == 0 ? 2 : 25) ? hold + dice.between(0, 200) : 0;
    Map<Thing, Amount> wants = wants();
    return Request.of(
        new OrderOps.Place(
            id,
            dice.percent(92) ? dice.oneOf("ann", "bo", "cy") : null,
            wants,
            hold,
            maxHold,
            warehouses.wishes(bundles ? Map.of() : wants)));
  }

  private Request onOrder() {
    String id = dice.recent(orderIds, dice.oneOf(3, 8, 100));
    for (int tries = 0; tries < 3 && !orders.containsKey(id); tries++) {
      id = dice.recent(orderIds, 12);
    }
    Order order = orders.get(id);
    boolean paid = order != null && order.state() == Order.State.CONFIRMED;
    if (dice.percent(10)) {
      return Request.of(new OrderOps.GetOrder(id));
    }
    if (dice.percent(paid ? 25 : 2)) {
      Map<Thing, Amount> give = partOf(order, dice.percent(5));
      return tagged(
          id,
          new Exchange(id, give == null ? Map.of() : give, dice.percent(80) ? wants() : Map.of()));
    }
    if (dice.percent(paid ? 85 : 8)) {
      boolean shipped = paid && order.lines().stream().anyMatch(line -> line.shipped() > 0);
      Fulfil.Stage stage =
          shipped || dice.percent(10)
              ? dice.oneOf(Fulfil.Stage.values())
              : dice.oneOf(Fulfil.Stage.SHIP, Fulfil.Stage.SHIP, Fulfil.Stage.REFUND);
      return tagged(
          id,
          new Fulfil(
              id,
              stage,
              partOf(
                  order,
                  stage == Fulfil.Stage.SHIP || stage == Fulfil.Stage.UNSHIP || dice.percent(5)),
              stage == Fulfil.Stage.REFUND ? null : warehouses.place(40)));
    }
    return tagged(
        id,
        switch (dice.below(7)) {
          case 0, 1 -> new OrderOps.Confirm(id, partOf(order, true), false);
          case 2 -> new OrderOps.Confirm(id, partOf(order, false), true);
          case 3 -> new OrderOps.Cancel(id);
          case 4 -> new OrderOps.Extend(id, lifetime());
          default ->
              new OrderOps.Amend(
                  id,
                  dice.percent(10) ? Map.of() : wants(),
                  dice.percent(25) ? dice.oneOf("ann", "bo") : null,
                  dice.percent(40),
                  dice.percent(30) ? lifetime() : 0);
        });
  }

  private Map<Thing, Amount> wants() {
    Map<Thing, Amount> wants = new LinkedHashMap<>();
    for (int lines = dice.oneOf(1, 1, 1, 2, 3); lines > 0; lines--) {
      if (dice.percent(65)) {
        wants.put(Thing.item(sku()), Amount.of(dice.oneOf(1, 1, 2, 3)));
      } else {
        long any = mayPick ? dice.oneOf(0, 1, 1, 2) : 0;
        Set<String> named = any == 0 || dice.percent(20) ? units() : Set.of();
        wants.put(Thing.pool(dice.pick(POOLS)), Amount.of(any + named.size(), named));
      }
    }
    return wants;
  }

  /** Returns some of an order's lines, now and then something else, or null for all of it. */
  private Map<Thing, Amount> partOf(Order order, boolean unnamedToo) {
    if (order == null || order.lines().isEmpty() || dice.percent(45)) {
      return null;
    }
    Map<Thing, Amount> part = new LinkedHashMap<>();
    for (int lines = 1 + dice.below(2); lines > 0; lines--) {
      Order.Part line = dice.pick(order.lines());
      int quantity = (int) dice.between(1, line.quantity());
      part.put(
          Thing.of(line),
          line instanceof Order.PoolPart pool && !(unnamedToo && mayPick && dice.percent(50))
              ? Amount.of(
                  quantity,
                  pool.units().subList(pool.units().size() - quantity, pool.units().size()))
              : Amount.of(quantity));
    }
    if (dice.percent(8)) {
      part.put(Thing.item(sku()), Amount.of(2));
    }
    return part;
  }

  private Request onLocation() {
    String sku = sku();
    return tagged(sku, warehouses.next(sku));
  }

  private Request onItem() {
    String sku = sku();
    long onHand = dice.between(0, 12);
    return switch (dice.below(12)) {
      case 0 -> Request.of(new StockOps.Create(sku, onHand, settings(false, dice.below(3))));
      case 1, 2 -> Request.of(new StockOps.GetItem(sku));
      case 3, 4 -> tagged(sku, new StockOps.UpdateItem(sku, settings(false, 1 + dice.below(2))));
      case 5 -> tagged(sku, new StockOps.DeleteItem(sku));
      case 6, 7 ->
          tagged(sku, new StockOps.Adjust(sku, dice.between(-5, 9), dice.oneOf(null, "found")));
      case 8 -> Request.of(countAtMark(sku, onHand));
      case 9, 10 ->
          Request.of(
              new StockOps.Recount(
                  sku, Count.asOf(onHand, soon(-150, 10)), null, warehouses.place(80)));
      default ->
          dice.percent(50)
              ? Request.of(
                  new StockOps.Recount(sku, Count.overwrite(onHand), null, warehouses.place(80)))
              : new Request(
                  new StockOps.Recount(sku, Count.tagged(onHand)),
                  null,
                  dice.oneOf(null, tags.get(sku), tags.get(sku)));
    };
  }

  private Op countAtMark(String sku, long onHand) {
    if (!itemsSeen.containsKey(sku) || dice.percent(5)) {
      return new StockOps.Recount(sku, Count.atMark(onHand, 0));
    }
    Item seen = dice.recent(itemsSeen.get(sku), dice.oneOf(1, 3, 10));
    Location at = seen.locations().isEmpty() ? null : dice.pick(seen.locations());
    return new StockOps.Recount(
        sku,
        Count.atMark(onHand, at == null ? seen.mark() : at.mark()),
        Tag.of(seen.etag(), seen.version()),
        at == null ? null : at.location());
  }

  private Request onPool() {
    String pool = dice.pick(POOLS);
    if (dice.percent(6)) {
      return tagged(pool, new PoolOps.DeletePool(pool));
    }
    return switch (dice.below(7)) {
      case 0, 1 ->
          tagged(pool, new PoolOps.AddUnits(pool, units(), settings(true, dice.oneOf(0, 0, 1))));
      case 2 -> tagged(pool, new PoolOps.RemoveUnits(pool, units()));
      case 3 -> tagged(pool, new PoolOps.UpdatePool(pool, settings(true, 1)));
      case 4 -> Request.of(new PoolOps.GetPool(pool));
      default -> Request.of(new PoolOps.GetUnit(pool, dice.pick(UNITS)));
    };
  }

  private Request onCounter() {
    String name = dice.pick(NAMES);
    if (dice.percent(8)) {
      return Request.of(new CounterOps.DeleteCounter(name));
    }
    Increment by =
        new Increment(
            dice.between(-2, 3),
            dice.oneOf(null, 0L),
            dice.oneOf(null, 5L),
            dice.oneOf(null, Duration.ofMillis(lifetime())));
    return Request.of(
        dice.percent(25) ? new CounterOps.GetCounter(name) : new CounterOps.Add(name, by));
  }

  private Request onLease() {
    String name = dice.pick(NAMES);
    long token = tokens.getOrDefault(name, 1L) + dice.oneOf(0, 0, 0, 0, 1);
    return Request.of(
        switch (dice.below(6)) {
          case 0, 1 -> new LeaseOps.Acquire(name, dice.oneOf("ann", "bo"), lifetime());
          case 2 -> new LeaseOps.Renew(name, token, lifetime());
          case 3 -> new LeaseOps.Release(name, dice.percent(20) ? 0 : token);
          default -> new LeaseOps.CheckLease(name, token);
        });
  }

  private Request onRecord() {
    String name = dice.pick(NAMES);
    RecordOps.Guard guard =
        dice.percent(50) ? RecordOps.Guard.NONE : dice.oneOf(RecordOps.Guard.values());
    long ttl = dice.percent(30) ? lifetime() : 0;
    return switch (dice.below(8)) {
      case 0, 1 ->
          tagged(name, new RecordOps.PutRecord(name, dice.below(9), guard, dice.percent(40), ttl));
      case 2, 3, 4 ->
          tagged(
              name,
              new RecordOps.UpdateRecord(name, dice.between(-3, 3), guard, dice.percent(50), ttl));
      case 5 -> tagged(name, new RecordOps.DeleteRecord(name, guard));
      case 6 -> tagged(name, new RecordOps.CheckRecord(name, guard));
      default -> Request.of(new RecordOps.GetRecord(name));
    };
  }

  private Rules.Patch settings(boolean ofPool, int count) {
    Map<Settings.Name, Optional<Object>> changes = new EnumMap<>(Settings.Name.class);
    List<Settings.Name> names =
        List.of(Settings.Name.values()).subList(0, !bundles ? 8 : ofPool ? 9 : 10);
    while (changes.size() < count) {
      Settings.Name name = dice.pick(ofPool ? names.subList(3, names.size()) : names);
      Object value =
          switch (name) {
            case SAFETY_STOCK, BACKORDER_LIMIT, LOW_STOCK_AT -> dice.between(0, 3);
            case PER_BUYER_LIMIT -> dice.between(1, 5);
            case LIMIT_GROUP -> dice.percent(70) ? "drop" : "launch";
            case PAUSED -> dice.percent(25);
            case OPENS_AT -> soon(-100, 100);
            case CLOSES_AT -> soon(0, 3_000);
            case USES -> parts();
            case TRACKED -> dice.percent(50);
          };
      changes.put(name, dice.percent(20) ? Optional.empty() : Optional.of(value));
      if (name == Settings.Name.LIMIT_GROUP) {
        changes.put(Settings.Name.PER_BUYER_LIMIT, Optional.of(dice.between(2, 6)));
      }
    }
    return new Rules.Patch(changes);
  }

  private Request tagged(String name, Op op) {
    return new Request(op, null, dice.percent(20) ? tags.get(name) : null);
  }

  private String sku() {
    return dice.percent(35) ? SKUS.get(0) : dice.pick(SKUS);
  }

  private Set<String> units() {
    return new TreeSet<>(List.of(dice.pick(UNITS), dice.pick(UNITS)).subList(0, 1 + dice.below(2)));
  }

  private long lifetime() {
    return dice.between(1, dice.oneOf(30, 300, 2_000));
  }

  private Instant soon(long least, long most) {
    return Instant.ofEpochMilli(clock.getAsLong() + dice.between(least, most));
  }
}
