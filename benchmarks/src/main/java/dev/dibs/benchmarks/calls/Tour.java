package dev.dibs.benchmarks.calls;

import static dev.dibs.benchmarks.calls.Shop.BUYER;
import static dev.dibs.benchmarks.calls.Shop.COLLECTION;
import static dev.dibs.benchmarks.calls.Shop.HOT;
import static dev.dibs.benchmarks.calls.Shop.POOL;
import static dev.dibs.benchmarks.calls.Shop.RARE;
import static java.util.stream.Collectors.joining;

import dev.dibs.Action;
import dev.dibs.Actions;
import dev.dibs.Count;
import dev.dibs.Dibs;
import dev.dibs.Line;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import dev.dibs.OrderCalls;
import dev.dibs.Outcome;
import dev.dibs.Paging;
import dev.dibs.RecordKey;
import dev.dibs.RecordQuery;
import dev.dibs.Settings;
import dev.dibs.Update;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** One call of every operation, in an order in which each succeeds, on things of its own. */
public final class Tour {
  private static final Duration MINUTE = Duration.ofMinutes(1);
  private static final String LARGE_TEXT = "x".repeat(100_000);

  private final List<Call> calls = new ArrayList<>();
  private final Shop shop;
  private final RandomGenerator random;
  private final String id;

  private Tour(Shop shop, RandomGenerator random) {
    this.shop = shop;
    this.random = random;
    this.id = Long.toHexString(random.nextLong());
  }

  public static List<Call> of(Shop shop, RandomGenerator random) {
    Tour tour = new Tour(shop, random);
    tour.items();
    tour.orders();
    tour.pools();
    tour.countersAndLeases();
    tour.records("", "small");
    tour.records(", 100 KB", LARGE_TEXT);
    tour.groups();
    tour.lists();
    return tour.calls;
  }

  private void items() {
    String item = "/items/" + id;
    add("createItem", Actions.stock().create(id, 5), "PUT " + item, "{'onHand':5}");
    add(
        "updateItem",
        Actions.stock().update(id, Settings.none().safetyStock(1)),
        "PATCH " + item,
        "{'safetyStock':1}");
    keyed(
        "adjustItem",
        key -> Actions.stock().idempotencyKey(key).adjust(id, 1),
        "POST " + item + "/adjustments",
        "{'delta':1}");
    add(
        "countItem",
        Actions.stock().count(id, Count.overwrite(0)),
        "POST " + item + "/counts",
        "{'onHand':0,'overwrite':true}");
    add("deleteItem", Actions.stock().delete(id), "DELETE " + item, "");
    String any = anyItem();
    add("getItem", Actions.stock().get(any), "GET /items/" + any, "");
  }

  private void orders() {
    String order = "/orders/" + id;
    String sku = anyItem();
    List<Line> one = List.of(Line.item(sku, 1));
    List<Line> two = List.of(Line.item(sku, 2));
    String oneLine = "'lines':[" + line(sku, 1) + "]";
    OrderCalls<Action<Order>> orders = Actions.orders();
    add(
        "placeOrder, a hold",
        orders.place(NewOrder.withId(id).line(sku, 1).holdFor(MINUTE)),
        "PUT " + order,
        "{" + oneLine + ",'holdSeconds':60}");
    add(
        "extendOrder",
        orders.extend(id, MINUTE.plus(MINUTE)),
        "POST " + order + "/extend",
        "{'holdSeconds':120}");
    add(
        "amendOrder",
        orders.amend(id, two),
        "POST " + order + "/amend",
        "{'lines':[" + line(sku, 2) + "]}");
    add("confirmOrder", orders.confirm(id), "POST " + order + "/confirm", "");
    add("getOrder", orders.get(id), "GET " + order, "");
    keyed(
        "shipOrder",
        key -> orders.idempotencyKey(key).ship(id, one),
        "POST " + order + "/shipments",
        "{" + oneLine + "}");
    keyed(
        "refundOrder",
        key -> orders.idempotencyKey(key).refund(id),
        "POST " + order + "/refunds",
        "");
    keyed(
        "returnOrder",
        key -> orders.idempotencyKey(key).takeBack(id, true),
        "POST " + order + "/returns",
        "{'restock':true}");

    List<String> skus = Stream.generate(this::anyItem).limit(20).toList();
    List<Line> lines = skus.stream().map(each -> Line.item(each, 1)).toList();
    add(
        "placeOrder, 20 lines",
        orders.place(new NewOrder(id + "-cart", null, lines, null, null)),
        "PUT " + order + "-cart",
        skus.stream().map(each -> line(each, 1)).collect(joining(",", "{'lines':[", "]}")));
    add(
        "placeOrder, any unit",
        orders.place(NewOrder.withId(id + "-seat").anyOf(POOL, 1).holdFor(MINUTE)),
        "PUT " + order + "-seat",
        "{'lines':[{'pool':'" + POOL + "','quantity':1}],'holdSeconds':60}");
    add("cancelOrder", orders.cancel(id + "-seat"), "POST " + order + "-seat/cancel", "");
  }

  private void pools() {
    String pool = "/pools/" + POOL;
    String units = "{'units':['" + id + "']}";
    add("addUnits", Actions.pools().addUnits(POOL, List.of(id)), "POST " + pool + "/units", units);
    add("getUnit", Actions.pools().getUnit(POOL, id), "GET " + pool + "/units/" + id, "");
    add(
        "removeUnits",
        Actions.pools().removeUnits(POOL, List.of(id)),
        "POST " + pool + "/removals",
        units);
    add(
        "updatePool",
        Actions.pools().update(POOL, Settings.none().limitGroup(id)),
        "PATCH " + pool,
        "{'limitGroup':'" + id + "'}");
    add("getPool", Actions.pools().get(POOL), "GET " + pool, "");
  }

  private void countersAndLeases() {
    add(
        "addCounter",
        Actions.counters().add(id, 1),
        "POST /counters/" + id + "/add",
        "{'delta':1}");
    add("getCounter", Actions.counters().get(id), "GET /counters/" + id, "");
    String lease = "POST /leases/" + id;
    add(
        "acquireLease",
        Actions.leases().acquire(id, "me", MINUTE),
        lease + "/acquire",
        "{'owner':'me','ttlSeconds':60}");
    add(
        "renewLease",
        Actions.leases().renew(id, 1, MINUTE),
        lease + "/renew",
        "{'token':1,'ttlSeconds':60}");
    add("checkLease", Actions.leases().check(id, 1), lease + "/check", "{'token':1}");
    add("releaseLease", Actions.leases().release(id, 1), lease + "/release", "{'token':1}");
  }

  private void records(String size, String text) {
    RecordKey key = RecordKey.of("tour", id);
    String path = "/records/tour/" + id;
    Update update = Update.of("SET n = n + :one").value(":one", 1);
    add(
        "putRecord" + size,
        dibs -> dibs.records().put(key, Map.of("n", 0, "text", text)),
        "PUT " + path,
        "{'value':{'n':0,'text':'" + text + "'}}");
    add(
        "updateRecord" + size,
        Actions.records().update(key, update),
        "PATCH " + path,
        "{'update':'SET n = n + :one','values':{':one':1}}");
    add("getRecord" + size, Actions.records().get(key), "GET " + path, "");
    add("deleteRecord" + size, Actions.records().delete(key), "DELETE " + path, "");
  }

  private void groups() {
    String sku = anyItem();
    Action<?> order = Actions.orders().place(NewOrder.withId(id + "-paid").line(sku, 1));
    keyed(
        "transaction of 2",
        key -> Actions.transaction(key, List.of(order, Actions.counters().add(id, 1))),
        "POST /transactions",
        "{'actions':[{'op':'placeOrder','id':'%s-paid','lines':[%s]},{'op':'addCounter','name':'%1$s','delta':1}]}"
            .formatted(id, line(sku, 1)));
  }

  /** Pages of up to 100. Those that have a place to start from start deep. */
  private void lists() {
    Paging first = Paging.first();
    String item = Shop.name("item", shop.items() * 9 / 10);
    String order = Shop.name("order", shop.deep());
    String seat = Shop.name("seat", shop.deep());
    String history = "GET /items/" + HOT + "/history?";
    add("list items", dibs -> dibs.stock().list(first.after(item)), "GET /items?after=" + item, "");
    add(
        "list history",
        dibs -> dibs.stock().history(HOT, first.after(shop.historyCursor())),
        history + "after=" + shop.historyCursor(),
        "");
    add(
        "list history, newest",
        dibs -> dibs.stock().recentHistory(HOT, first),
        history + "order=newest",
        "");
    add(
        "list an item's holds",
        dibs -> dibs.stock().holds(RARE, first),
        "GET /items/" + RARE + "/holds",
        "");
    add(
        "list orders",
        dibs -> dibs.orders().list(first.after(order)),
        "GET /orders?after=" + order,
        "");
    add(
        "list a buyer's orders",
        dibs -> dibs.orders().listOf(BUYER, first.after(order)),
        "GET /orders?buyer=" + BUYER + "&after=" + order,
        "");
    add("list pools", dibs -> dibs.pools().list(first), "GET /pools", "");
    add(
        "list units",
        dibs -> dibs.pools().units(POOL, first.after(seat)),
        "GET /pools/" + POOL + "/units?after=" + seat,
        "");
    add("list leases", dibs -> dibs.leases().list(first), "GET /leases", "");
    add(
        "query records",
        dibs -> dibs.records().query(RecordQuery.in(COLLECTION), first),
        "POST /queries",
        "{'collection':'" + COLLECTION + "'}");
    add(
        "read events",
        dibs -> dibs.events().read(first.after(shop.eventCursor())),
        "GET /events?after=" + shop.eventCursor(),
        "");
  }

  private String anyItem() {
    return Shop.name("item", random.nextInt(shop.items()));
  }

  private static String line(String sku, int quantity) {
    return "{'sku':'" + sku + "','quantity':" + quantity + "}";
  }

  private void add(String name, Action<?> action, String route, String body) {
    add(name, dibs -> dibs.run(action), route, body);
  }

  private void add(String name, Function<Dibs, Outcome<?>> java, String route, String body) {
    calls.add(new Call(name, java, route, body, null));
  }

  private void keyed(String name, Function<String, Action<?>> action, String route, String body) {
    String key = id + "-" + calls.size();
    calls.add(new Call(name, dibs -> dibs.run(action.apply(key)), route, body, key));
  }
}
