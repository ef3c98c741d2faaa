package dev.dibs.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.servers.DibsProcess;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The headers that make a write conditional or safe to repeat. */
class HeadersIT {
  private static final String KEY = "Idempotency-Key";
  private static final String MATCH = "If-Match";
  private static final String NONE_MATCH = "If-None-Match";
  private static final String HOLD = "{'lines':[{'sku':'%s','quantity':1}],'holdSeconds':600}";

  private static DibsProcess server;
  private static Caller api;

  @BeforeAll
  static void start() {
    server = DibsProcess.serve("--threads", "1");
    api = new Caller(server);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  private static String create(String sku) {
    return api.call(201, "PUT /v1/items/" + sku, "{'onHand':5}", NONE_MATCH, "*").header("ETag");
  }

  @Test
  void aKeyIsTheSameWithAndWithoutQuotes() {
    create("key");
    String adjust = "POST /v1/items/key/adjustments";
    api.call(200, adjust, "{'delta':1}", KEY, "\"k1\"");
    assertThat(api.call(200, adjust, "{'delta':1}", KEY, "k1").header("Idempotent-Replayed"))
        .isEqualTo("true");
    api.call(200, "GET /v1/items/key").has("/onHand", 6);
  }

  @Test
  void onlyTheCallThatActedSaysChanged() {
    create("hook");
    for (String step : new String[] {"confirm", "cancel"}) {
      api.call(201, "PUT /v1/orders/" + step, HOLD.formatted("hook"));
      String route = "POST /v1/orders/" + step + "/" + step;
      api.call(200, route, "{}", KEY, step).has("/changed", true);
      api.call(200, route, "{}", KEY, step).has("/changed", false);
      String action = "{'op':'%sOrder','id':'%<s','idempotencyKey':'%<s'}".formatted(step);
      api.call(200, "POST /v1/batch", "{'actions':[" + action + "]}")
          .has("/results/0/body/changed", false, "/results/0/replayed", true);
    }
  }

  @Test
  void ifMatchTakesAListAndComparesStrongly() {
    String tag = create("list");
    String patch = "PATCH /v1/items/list";
    api.call(412, patch, "{}", MATCH, "\"a\", \"b\"");
    api.call(412, patch, "{}", MATCH, "W/" + tag);
    api.call(200, patch, "{}", MATCH, "\"a,b\", W/\"c\" ,," + tag + ",");
    api.call(200, patch, "{}", MATCH, "\"a\"", MATCH, tag);
    api.call(400, patch, "{}", MATCH, "\"a\" " + tag).has("/field", "ifMatch");
    api.call(400, patch, "{}", MATCH, "*, " + tag);
    api.call(400, patch, "{}", MATCH, ",");
  }

  @Test
  void ifNoneMatchStopsAWriteToWhatExistsOrHasTheTag() {
    String tag = create("none");
    String patch = "PATCH /v1/items/none";
    api.call(412, "PUT /v1/items/none", "{'onHand':1}", NONE_MATCH, "*");
    api.call(412, "DELETE /v1/items/none", "", NONE_MATCH, "*");
    api.call(412, patch, "{'paused':true}", NONE_MATCH, "\"a\", W/" + tag);
    api.call(412, patch, "{'paused':true}", MATCH, tag, NONE_MATCH, tag);
    api.call(200, patch, "{}", NONE_MATCH, "\"a\"").has("/etag", tag);
    api.call(200, "GET /v1/items/none", "", NONE_MATCH, "\"a\"");

    for (int status : new int[] {201, 412}) {
      api.call(status, "PUT /v1/records/r/a", "{'value':{},'overwrite':true}", NONE_MATCH, "*");
      api.call(status, "PUT /v1/records/r/b", "{'value':{}}", NONE_MATCH, "*");
      api.call(status, "POST /v1/pools/row/units", "{'units':['1A']}", NONE_MATCH, "*");
      api.call(status, "PUT /v1/orders/once", HOLD.formatted("none"), NONE_MATCH, "*");
    }
    api.call(412, "POST /v1/orders/once/cancel", "{}", NONE_MATCH, "*");
  }

  @Test
  void ifNoneMatchIsRefusedWhereThereIsNoTagAndBelongsOnAnAction() {
    create("group");
    api.call(400, "POST /v1/counters/c/add", "{'delta':1}", NONE_MATCH, "*");
    String actions = "{'actions':[{'op':'deleteItem','sku':'group'%s}]}";
    api.call(400, "POST /v1/transactions", actions.formatted(""), NONE_MATCH, "*");
    api.call(400, "POST /v1/batch", actions.formatted(""), NONE_MATCH, "*");
    api.call(200, "POST /v1/batch", actions.formatted(",'ifNoneMatch':'*'"))
        .has("/results/0/status", 412);
  }
}
