package dev.dibs.spring;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.dibs.Actions;
import dev.dibs.Dibs;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import dev.dibs.Paging;
import dev.dibs.RecordKey;
import dev.dibs.StoredRecord;
import dev.dibs.Value;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** Dibs's types in an application's own JSON: Jackson 3 on Boot 4, and Jackson 2 on Boot 3. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ControllerTest {
  private static final ObjectMapper JACKSON_2 =
      JsonMapper.builder()
          .addModule(new JavaTimeModule())
          .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .build();
  private static final String EVERY_TYPE =
      """
      {"binary":{"$binary":"AQI="},"list":[1,"a",null,true],"map":{"a":{}},\
      "number":1234567890123456789.0123456789,"set":{"$set":[1,2]}}""";

  private final HttpClient client = HttpClient.newHttpClient();
  private ConfigurableApplicationContext context;
  private Dibs dibs;

  record Form(Value given, Value nothing, Value absent) {}

  @RestController
  static class Api {
    private final Dibs dibs;
    volatile Object view;

    Api(Dibs dibs) {
      this.dibs = dibs;
    }

    @PostMapping("/view")
    Object view() {
      return view;
    }

    @PostMapping("/record")
    StoredRecord put(@RequestBody Value.Document value) {
      return dibs.records().put(RecordKey.of("notes", "n1"), value).orThrow();
    }

    @PostMapping("/stored")
    void stored(@RequestBody StoredRecord record) {
      view = record;
    }

    @PostMapping("/form")
    void form(@RequestBody Form form) {
      view = form;
    }

    @PostMapping("/cart")
    void cart(@RequestBody NewOrder cart) {
      view = cart;
    }

    @PostMapping("/order")
    void order(@RequestBody Order order) {
      view = order;
    }
  }

  @BeforeAll
  void start() {
    context =
        Apps.withJdbc(Api.class)
            .run(
                "--spring.main.web-application-type=servlet",
                "--server.address=127.0.0.1",
                "--server.port=0",
                "--spring.jackson.find-and-add-modules=false");
    dibs = context.getBean(Dibs.class);
    dibs.stock().create("a", 5).orThrow();
    dibs.pools().addUnits("seats", List.of("1", "2")).orThrow();
    dibs.orders().place(cart()).orThrow();
  }

  @AfterAll
  void stop() {
    context.close();
  }

  private static NewOrder cart() {
    return Apps.order("o1", "a").unit("seats", "1").anyOf("seats", 1).holdFor(Duration.ofHours(1));
  }

  private Api api() {
    return context.getBean(Api.class);
  }

  private HttpResponse<String> post(String path, String json) throws Exception {
    String port = context.getEnvironment().getProperty("local.server.port");
    return client.send(
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(json))
            .build(),
        HttpResponse.BodyHandlers.ofString());
  }

  private String returned(Object view) throws Exception {
    api().view = view;
    return post("/view", "").body();
  }

  private Object accepted(String path, String json) throws Exception {
    assertThat(post(path, json).statusCode()).isEqualTo(200);
    return api().view;
  }

  Stream<Object> views() throws Exception {
    Value.Document value = JACKSON_2.readValue(EVERY_TYPE, Value.Document.class);
    RecordKey key = RecordKey.of("views", "v1");
    return Stream.of(
        value.attributes(),
        dibs.records().put(key, value),
        dibs.transact(Actions.records().get(key), Actions.stock().get("a")).orThrow(),
        dibs.stock().search("", Paging.first()).orThrow(),
        dibs.stock().history("a", Paging.first()).orThrow(),
        dibs.orders().get("o1").orThrow(),
        dibs.orders().place(NewOrder.withId("o2").line("a", 99)),
        dibs.pools().get("seats").orThrow(),
        dibs.pools().getUnit("seats", "1").orThrow(),
        dibs.counters().add("c", 1).orThrow(),
        dibs.leases().acquire("l", "me", Duration.ofHours(1)).orThrow(),
        dibs.events().read(Paging.first()).orThrow(),
        dibs.audit().orThrow());
  }

  @ParameterizedTest
  @MethodSource("views")
  void aViewLooksTheSameUnderEitherJackson(Object view) throws Exception {
    JsonNode expected = JACKSON_2.readTree(JACKSON_2.writeValueAsString(view));
    assertThat(JACKSON_2.readTree(returned(view))).isEqualTo(expected);
  }

  @Test
  void aRecordKeepsItsValueOnTheWayInAndOut() throws Exception {
    String stored = post("/record", EVERY_TYPE).body();
    assertThat(stored).contains("\"value\":" + EVERY_TYPE);
    assertThat(accepted("/stored", stored))
        .isEqualTo(dibs.records().get(RecordKey.of("notes", "n1")).orThrow());
  }

  @Test
  void aNullValueDiffersFromAnAbsentOne() throws Exception {
    assertThat(accepted("/form", "{\"given\": 0.10, \"nothing\": null}"))
        .isEqualTo(new Form(Value.of(0.1), Value.Null.NULL, null));
  }

  @Test
  void cartsAndOrdersComeBackAsTheyWereReturned() throws Exception {
    Order order = dibs.orders().get("o1").orThrow();
    assertThat(accepted("/order", returned(order))).isEqualTo(order);
    assertThat(accepted("/cart", returned(cart()))).isEqualTo(cart());
  }

  @ParameterizedTest
  @ValueSource(strings = {"[1]", "{\"a\":{\"$set\":[]}}", "{\"a\":{\"$binary\":\"?\"}}", "{\"a\":"})
  void aBadValueIsABadRequest(String json) throws Exception {
    assertThat(post("/record", json).statusCode()).isEqualTo(400);
  }
}
