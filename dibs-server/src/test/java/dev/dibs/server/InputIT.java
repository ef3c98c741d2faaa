package dev.dibs.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.dibs.servers.DibsProcess;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.Collections;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Odd input arrives intact, and bad input is refused by name and changes nothing. */
class InputIT {
  private static final String LINE = "{'sku':'mug','quantity':1}";

  private static DibsProcess server;
  private static Caller api;

  @BeforeAll
  static void start() {
    server = DibsProcess.serve();
    api = new Caller(server);
    api.call(201, "PUT /v1/items/mug", "{'onHand':5}");
  }

  @AfterAll
  static void nothingWasSoldOrLogged() {
    try (DibsProcess ended = server) {
      api.call(200, "GET /v1/items/mug").has("/version", 1);
      assertThat(ended.log()).isEmpty();
    }
  }

  @Test
  void aProblemNamesTheFieldAsItIsSentNotAsJavaDoes() {
    String order = "'lines':[" + LINE + "]";
    String action = "{'actions':[{'op':'placeOrder','id':'o'," + order + ",%s}]}";
    api.call(400, "PUT /v1/orders/o", "{" + order + ",'maxHoldSeconds':5}")
        .has("/field", "maxHoldSeconds");
    api.call(400, "POST /v1/transactions", action.formatted("'maxHoldSeconds':5"))
        .has("/field", "actions[0].maxHoldSeconds");
    api.call(400, "POST /v1/transactions", action.formatted("'hold':5"))
        .has("/field", "actions[0].hold");
    api.call(200, "POST /v1/batch", "{'actions':[{'op':'adjustItem','sku':'mug','delta':1}]}")
        .has("/results/0/body/field", "idempotencyKey");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a/b#1", "바나나", "%2e", "a+b c", "../x", "?a=&b", "%", "😀", "a;b\\"})
  void namesSurviveAPath(String name) {
    String path =
        "/v1/items/" + URLEncoder.encode(name, UTF_8).replace("+", "%20").replace("%2B", "+");
    api.call(
        201, "PUT " + path, "{'onHand':1}", "Content-Type", "application/x-www-form-urlencoded");
    api.call(200, "GET " + path).has("/sku", name);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'lines':[LINE],'holdSecond':5}                      | holdSecond
          {'lines':[LINE],'onHand':5}                          | onHand
          {'lines':[LINE],'id':'other'}                        | id
          {'lines':[LINE],'lines':[LINE]}                      | lines
          {'lines':[LINE],'holdSeconds':'5'}                   | holdSeconds
          {'lines':[LINE],'holdSeconds':1e999}                 | holdSeconds
          {'lines':[LINE],'holdSeconds':0}                     | holdSeconds
          {'lines':[LINE],'buyer':7}                           | buyer
          {'lines':[LINE],'buyer':'\\ud800'}                   | buyer
          {'lines':[LINE]} x                                   | body
          {'lines':[LINE]}{}                                   | body
          {'lines':[LINE]                                      | body
          [LINE]                                               | body
          {}                                                   | lines
          {'lines':LINE}                                       | lines
          {'lines':[null]}                                     | lines[0]
          {'lines':[{'sku':'mug','pool':'p','quantity':1}]}    | lines[0]
          {'lines':[{'sku':'mug'}]}                            | lines[0].quantity
          {'lines':[LINE,{'sku':'mug','quantity':1.5}]}        | lines[1].quantity
          {'lines':[{'sku':'mug','quantity':'5'}]}             | lines[0].quantity
          {'lines':[{'sku':'mug','quantity':-2}]}              | lines[0].quantity
          {'lines':[{'sku':'mug','quantity':18446744073709551617}]} | lines[0].quantity
          {'lines':[{'sku':'mug','quantity':1,'quantity':2}]}  | lines[0].quantity
          """)
  void aBadOrderNamesItsField(String body, String field) {
    api.call(400, "PUT /v1/orders/bad", body.replace("LINE", LINE))
        .has("/code", "invalid_request", "/field", field);
  }

  @ParameterizedTest
  @CsvSource({
    "/v1/items/%zz,sku",
    "/v1/items/a%,sku",
    "/v1/items/a%+1,sku",
    "/v1/items/%ff,sku",
    "/v1/items/%c0%af,sku",
    "/v1/items/%2e,sku",
    "/v1/items/..,sku",
    "/v1/items/,sku",
    "/v1/items/a%00,sku",
    "/v1/items/mug?force=1,force",
    "/v1/items?limit=x,limit",
    "/v1/items?limit=4294967297,limit",
    "/v1/items?limit=1&limit=2,limit",
    "/v1/items?prefix=%ff,prefix",
    "/v1/items/mug/history?order=up,order"
  })
  void aBadTargetNamesItsField(String target, String field) throws IOException {
    assertThat(Wire.exchange(server, "GET " + target, "", ""))
        .startsWith("HTTP/1.1 400")
        .contains("\"field\":\"" + field + "\"");
  }

  @Test
  void aFractionIsRefusedWithAdvice() {
    api.call(400, "PUT /v1/orders/half", "{'lines':[{'sku':'mug','quantity':0.5}]}")
        .has(
            "/detail",
            "lines[0].quantity must be a whole number: count in a smaller unit, such as grams instead of kilograms");
  }

  @Test
  void textIsStrictUtf8() throws IOException {
    String overlong = "{\"onHand\":1,\"limitGroup\":\"" + (char) 0xc0 + (char) 0xaf + "\"}";
    assertThat(Wire.exchange(server, "PUT /v1/items/x", "", overlong)).contains("not valid UTF-8");
    String add = "POST /v1/counters/c/add";
    String key = "Idempotency-Key: " + new String("열쇠".getBytes(UTF_8), ISO_8859_1) + "\r\n";
    assertThat(Wire.exchange(server, add, key, "{\"delta\":1}")).startsWith("HTTP/1.1 200");
    String same = "{'actions':[{'op':'addCounter','name':'c','delta':1,'idempotencyKey':'열쇠'}]}";
    api.call(200, "POST /v1/batch", same).has("/results/0/replayed", true);
    assertThat(Wire.exchange(server, add, key + key, "{\"delta\":1}")).contains("given twice");
    assertThat(Wire.exchange(server, add, "Idempotency-Key: " + (char) 0xff + "\r\n", "{}"))
        .contains("not valid UTF-8");
  }

  @Test
  void aBadActionFallsAloneInABatchAndSpoilsATransaction() {
    String good = "{'op':'getItem','sku':'mug'}";
    String bad = "{'op':'placeOrder','lines':[{'sku':[[{}]],'quantity':1}],'id':'x'}";
    String actions =
        String.join(
            ",",
            bad,
            "7",
            "[{}]",
            "{'op':'fly'}",
            "{'sku':'mug','op':'getOrder'}",
            "{'op':'putRecord','value':{'a':{'b':1,'b':2}}}",
            good);
    String body = ("{'actions':[" + actions + "]}").replace('\'', '"');
    JsonNode results = Caller.parse(server.send("POST", "/v1/batch", body).body()).get("results");
    assertThat(results.findValuesAsText("field"))
        .containsExactly("lines[0].sku", "action", "action", "op", "sku", "value");
    assertThat(results.at("/6/body/sku").asText()).isEqualTo("mug");
    api.call(400, "POST /v1/transactions", "{'actions':[" + good + "," + bad + "]}")
        .has("/field", "actions[1].lines[0].sku");
  }

  @Test
  void everyRefusalIsAProblem() throws IOException {
    api.call(404, "GET /v1/nothing").has("/code", "not_found");
    api.call(404, "POST /nothing");
    assertThat(api.call(405, "POST /v1/orders/o").header("Allow")).isEqualTo("PUT, GET");
    for (String route :
        new String[] {"GET /%zz", "GET *", "GET /docs/swagger-ui/none", "NONSENSE"}) {
      assertThat(Wire.exchange(server, route, "", ""))
          .as(route)
          .contains("problem+json", "\"status\":4");
    }
    assertThat(Wire.exchange(server, "GET /" + "a".repeat(9_000), "", ""))
        .contains("\"status\":414");
    assertThat(Wire.exchange(server, "GET /health", "X: " + "a".repeat(17_000) + "\r\n", ""))
        .contains("\"status\":431");
  }

  @Test
  void inputPastALimitIsTooLarge() throws IOException {
    String get = "{'op':'getItem','sku':'mug'}";
    api.call(413, "POST /v1/batch", "{'actions':[" + repeat(get, 1_001) + "]}");
    api.call(413, "POST /v1/transactions", "{'actions':[" + repeat(get, 101) + "]}");
    api.call(413, "POST /v1/batch", "{'actions':[" + "[".repeat(100_000));
    api.call(413, "PUT /v1/records/c/k", "{'value':" + "{'a':".repeat(40) + "1" + "}".repeat(41));
    api.call(413, "PUT /v1/records/c/k", "{'value':{'a':'" + "x".repeat(420_000) + "'}}");
    try (Wire wire = new Wire(server)) {
      wire.send(Wire.head("POST /v1/batch", "", (16 << 20) + 1));
      assertThat(wire.readUntil("}")).contains("too_large");
    }
    try (Wire wire = new Wire(server)) {
      wire.send(
          "PUT /v1/items/x HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n");
      wire.send(("100000\r\n" + " ".repeat(1 << 20) + "\r\n").repeat(5));
      assertThat(wire.readUntil("}")).contains("too_large");
    }
  }

  private static String repeat(String action, int times) {
    return String.join(",", Collections.nCopies(times, action));
  }
}
