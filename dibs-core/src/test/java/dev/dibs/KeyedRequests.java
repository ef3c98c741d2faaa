package dev.dibs;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Every operation that takes an idempotency key, with each input that its fingerprint covers. */
final class KeyedRequests {
  private static final String KEY = "k";
  private static final Instant TIME = Instant.parse("2026-03-01T10:00:00.123456Z");
  private static final Duration SPAN = Duration.ofSeconds(90);
  private static final List<Line> LINES =
      List.of(Line.item("shoe", 2), Line.unit("row", "2B"), Line.unit("row", "1A"));
  private static final Settings OF_POOLS =
      Settings.none()
          .perBuyerLimit(2)
          .limitGroup("cafe\u0301")
          .paused(true)
          .opensAt(TIME)
          .closesAt(TIME.plus(SPAN));
  private static final Settings OF_ITEMS = OF_POOLS.safetyStock(1).backorderLimit(3).lowStockAt(4);

  private record Profile(String name, int age, @RecordVersion String etag) {}

  private final Map<String, Action<?>> requests = new LinkedHashMap<>();

  private KeyedRequests() {}

  /** Returns the requests by name. */
  static Map<String, Action<?>> all() {
    KeyedRequests all = new KeyedRequests();
    all.stock();
    all.orders();
    all.pools();
    all.countersAndLeases();
    all.records();
    all.transactions();
    return all.requests;
  }

  private void stock() {
    StockCalls<Action<Item>> stock = Actions.stock().idempotencyKey(KEY);
    Settings cleared = Settings.none();
    for (String name : List.of("LOW_STOCK_AT", "LIMIT_GROUP", "PAUSED", "CLOSES_AT")) {
      cleared = cleared.clear(Settings.Name.valueOf(name));
    }
    requests.put("create", stock.create("shoe", 5));
    requests.put("create.settings", stock.create("cafe\u0301 \"☕\"", 0, OF_ITEMS));
    requests.put("update.clear", stock.update("shoe", cleared));
    requests.put("count.tagged", stock.ifMatch("\"1f-7\"").count("shoe", Count.tagged(9)));
    tagged("update", stock, on -> on.update("shoe", OF_ITEMS));
    tagged("delete", stock, on -> on.delete("shoe"));
    tagged("adjust", stock, on -> on.adjust("shoe", -3));
    tagged("adjust.reason", stock, on -> on.adjust("shoe", 3, "a\ndelivery"));
    tagged("count.mark", stock, on -> on.count("shoe", Count.atMark(9, -4)));
    tagged("count.time", stock, on -> on.count("shoe", Count.asOf(9, TIME)));
    tagged("count.overwrite", stock, on -> on.count("shoe", Count.overwrite(9)));
  }

  private void orders() {
    OrderCalls<Action<Order>> orders = Actions.orders().idempotencyKey(KEY);
    List<Line> any = List.of(Line.anyOf("row", 2), Line.item("b", 1), Line.item("b", 2));
    requests.put("confirm.versionTag", orders.ifMatch("\"3\"").confirm("o"));
    tagged("confirm", orders, on -> on.confirm("o"));
    tagged("confirm.lines", orders, on -> on.confirm("o", LINES));
    tagged("confirm.retake", orders, on -> on.confirmOrRetake("o"));
    tagged("confirm.lines.retake", orders, on -> on.confirm("o", any, true));
    tagged("cancel", orders, on -> on.cancel("o"));
    tagged("extend", orders, on -> on.extend("o", SPAN));
    tagged("amend", orders, on -> on.amend("o", any));
    tagged("ship", orders, on -> on.ship("o"));
    tagged("ship.lines", orders, on -> on.ship("o", any));
    tagged("refund", orders, on -> on.refund("o"));
    tagged("refund.lines", orders, on -> on.refund("o", LINES));
    tagged("restock", orders, on -> on.takeBack("o", true));
    tagged("writeOff.lines", orders, on -> on.takeBack("o", LINES, false));
  }

  private void pools() {
    PoolCalls<Action<Pool>, Action<Unit>> pools = Actions.pools().idempotencyKey(KEY);
    List<String> units = List.of("2B", "1A", "cafe\u0301");
    tagged("addUnits", pools, on -> on.addUnits("row", units));
    tagged("addUnits.settings", pools, on -> on.addUnits("row", units, OF_POOLS));
    tagged("removeUnits", pools, on -> on.removeUnits("row", units));
    tagged("updatePool", pools, on -> on.update("row", OF_POOLS));
  }

  private void countersAndLeases() {
    CounterCalls<Action<Counter>> counters = Actions.counters().idempotencyKey(KEY);
    requests.put("add", counters.add("views", 1));
    requests.put(
        "add.bounded", counters.add("views", Increment.by(-2).atLeast(-5).atMost(7).per(SPAN)));
    LeaseCalls<Action<Lease>> leases = Actions.leases().idempotencyKey(KEY);
    requests.put("acquire", leases.acquire("job", "me", SPAN));
    requests.put("renew", leases.renew("job", 4, SPAN));
    requests.put("release", leases.release("job", 4));
    requests.put("forceRelease", leases.forceRelease("job"));
  }

  private void records() {
    RecordCalls<Action<StoredRecord>> records = Actions.records().idempotencyKey(KEY);
    RecordKey key = RecordKey.of("users", "u/1");
    Map<String, Object> value = new LinkedHashMap<>();
    value.put("text", "a\"b");
    value.put("numbers", List.of(1, 2.5, new BigDecimal("10.500")));
    value.put("flags", Arrays.asList(true, null));
    value.put("bytes", new byte[] {1, 2});
    value.put("set", Set.of("x"));
    value.put("inner", Map.of("time", TIME));
    Put put = Put.of(value);
    Update update = Update.of("SET #n = #n + :by").name("#n", "n").value(":by", 2);
    requests.put("put.sort", records.put(RecordKey.of("users", "u", "s"), value));
    requests.put("put.class", records.put(key, new Profile("A", 3, "\"1f-7\"")));
    requests.put("put.overwrite.ttl", records.put(key, put.overwrite().ttl(SPAN)));
    requests.put("put.expiresAt", records.put(key, put.expiresAt(TIME)));
    requests.put("put.when", records.put(key, put.when("#a < :b").name("#a", "a").value(":b", 1)));
    requests.put(
        "updateRecord.upsert",
        records.update(key, update.when("attribute_exists(n)").upsert().ttl(SPAN)));
    requests.put(
        "deleteRecord.when", records.delete(key, Condition.of("a = :v").value(":v", null)));
    tagged("put", records, on -> on.put(key, value));
    tagged("updateRecord", records, on -> on.update(key, update));
    tagged("deleteRecord", records, on -> on.delete(key));
  }

  private void transactions() {
    RecordKey key = RecordKey.of("users", "u");
    NewOrder purchase = NewOrder.withId("o").line("shoe", 1);
    NewOrder cart = new NewOrder("c", "ann", LINES, SPAN, null).anyOf("row", 2);
    transaction("transaction.purchase", Actions.orders().place(purchase));
    transaction("transaction.hold", Actions.orders().place(cart));
    transaction("transaction.cap", Actions.orders().place(cart.holdAtMost(Duration.ofHours(1))));
    transaction(
        "transaction.writes",
        Actions.stock().ifMatch("1f-7").adjust("shoe", 1),
        Actions.orders().ship("o"),
        Actions.records().put(key, Map.of("a", 1)));
    transaction(
        "transaction.reads",
        Actions.stock().get("shoe"),
        Actions.orders().get("o"),
        Actions.pools().get("row"),
        Actions.pools().getUnit("row", "1A"),
        Actions.counters().get("views"),
        Actions.leases().check("job", 4),
        Actions.records().get(key),
        Actions.records().ifMatch("*").check(key, Condition.of("attribute_exists(a)")),
        Actions.counters().add("views", 1));
  }

  private void transaction(String name, Action<?>... actions) {
    requests.put(name, Actions.transaction(KEY, List.of(actions)));
  }

  private <C extends Calls<C>> void tagged(String name, C calls, Function<C, Action<?>> call) {
    requests.put(name, call.apply(calls));
    requests.put(name + ".tag", call.apply(calls.ifMatch("\"1f-7\"")));
    requests.put(name + ".bareTag", call.apply(calls.ifMatch("1f-7")));
    requests.put(name + ".anyTag", call.apply(calls.ifMatch("*")));
  }
}
