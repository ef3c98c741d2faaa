package dev.dibs.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Bundles, filters and reading many items, as HTTP spells them. */
class FindingTest {
  private final Served served = new Served();

  @AfterEach
  void stop() {
    served.close();
  }

  @CanIgnoreReturnValue
  private JsonNode call(int status, String method, String path, String body) {
    HttpResponse<String> answer =
        served.send(method, "/v1" + path, body.replace('\'', '"'), Map.of());
    assertThat(answer.statusCode()).as(answer.body()).isEqualTo(status);
    return Caller.parse(answer.body());
  }

  private List<String> skus(String query) {
    List<String> skus = new ArrayList<>();
    call(200, "GET", "/items?" + query, "")
        .required("items")
        .forEach(item -> skus.add(item.required("sku").asText()));
    return skus;
  }

  private void assertInvalid(String field, String method, String path, String body) {
    assertThat(call(400, method, path, body).required("field").asText()).isEqualTo(field);
  }

  @Test
  void anUntrackedItemNeedsNoOnHand() {
    call(201, "PUT", "/items/hall", "{'onHand':3}");
    JsonNode pair =
        call(201, "PUT", "/items/pair", "{'tracked':false,'uses':[{'sku':'hall','quantity':2}]}");

    assertThat(pair.toString())
        .contains(
            "\"available\":1,",
            "\"tracked\":false",
            "\"onSale\":true",
            "\"uses\":[{\"sku\":\"hall\",\"quantity\":2}]");
    assertThat(call(200, "PATCH", "/items/pair", "{'uses':null}").required("uses")).isEmpty();
    assertInvalid("onHand", "PUT", "/items/x", "{'tracked':true}");
    assertInvalid("uses[0].quantity", "PUT", "/items/x", "{'onHand':1,'uses':[{'sku':'hall'}]}");
    assertInvalid(
        "uses[0].quantity",
        "PUT",
        "/items/x",
        "{'onHand':1,'uses':[{'sku':'hall','quantity':0.5}]}");
    assertInvalid(
        "uses[0].pool", "PUT", "/items/x", "{'onHand':1,'uses':[{'pool':'hall','quantity':1}]}");
  }

  @Test
  void aQueryNamesUpToAThousandItems() {
    call(201, "PUT", "/items/a", "{'onHand':1}");
    call(201, "PUT", "/items/b,c", "{'onHand':0}");
    String missing =
        IntStream.range(0, 998)
            .mapToObj(i -> "&sku=" + new UUID(0, i))
            .collect(Collectors.joining());

    assertThat(skus("sku=b,c&sku=a" + missing)).containsExactly("b,c", "a");
    assertThat(skus("sku=a&sku=b,c&state=sold_out")).containsExactly("b,c");
    assertThat(skus("contains=C")).containsExactly("b,c");
    call(413, "GET", "/items?sku=1&sku=2&sku=3" + missing, "");
    assertInvalid("sku", "GET", "/items?sku=", "");
    assertInvalid("after", "GET", "/items?sku=a&after=a", "");
    assertInvalid("state", "GET", "/items?state=gone", "");
    assertInvalid("state", "GET", "/items?state=paused&state=paused", "");
  }
}
