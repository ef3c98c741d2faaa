package dev.dibs.server.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dibs.Item;
import dev.dibs.internal.requests.Arguments;
import dev.dibs.internal.requests.Op;
import dev.dibs.internal.requests.Operation;
import dev.dibs.internal.requests.Request;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class RoutingTest {
  @Op(
      name = "one",
      summary = "",
      routes = {"GET /things/{name}", "PUT /things/{name}", "GET /things/{name}/parts"},
      example = "{}")
  record One(String name) implements Request<Item> {}

  @Op(name = "search", summary = "", routes = "GET /things/search", example = "{}")
  record Search(Instant since, boolean free, @Nullable Duration within) implements Request<Item> {}

  private final Endpoint one = new Endpoint(Operation.of(One.class));
  private final Endpoint search = new Endpoint(Operation.of(Search.class));

  @Test
  void aWordIsReachedBesideAParameterAndHidesNoOtherRoute() {
    Paths paths = new Paths();
    for (Endpoint row : List.of(one, search)) {
      row.operation.routes().forEach(route -> paths.add(route, row));
    }
    String[] word = {"things", "search"};

    assertThat(paths.find("GET", word).endpoint()).isSameAs(search);
    assertThat(paths.find("GET", new String[] {"things", "other"}).endpoint()).isSameAs(one);
    assertThat(paths.find("GET", new String[] {"things", "search", "parts"}).endpoint())
        .isSameAs(one);
    Arguments in = one.operation.blank();
    paths.find("PUT", word).bind(word, in);
    assertThat(one.operation.decode(in)).isEqualTo(new One("search"));
    assertThat(paths.methods(word)).containsExactly("PUT", "GET");
  }

  @Test
  void timesFlagsAndDurationsInAQueryAreConverted() {
    assertThat(query("2030-01-31T10:00:00+01:00", "true", "1.5"))
        .isEqualTo(
            new Search(Instant.parse("2030-01-31T09:00:00Z"), true, Duration.ofMillis(1_500)));
    assertThatThrownBy(() -> query("tomorrow", "true", null))
        .hasMessageStartingWith("since must be an RFC 3339 time");
    assertThatThrownBy(() -> query("2030-01-31T09:00:00Z", "yes", null))
        .hasMessage("free must be true or false");
    assertThatThrownBy(() -> query("2030-01-31T09:00:00Z", "false", "NaN"))
        .hasMessage("withinSeconds must be a number of seconds");
  }

  private Request<?> query(String since, String free, String within) {
    Arguments in = search.operation.blank();
    in.putText(search.query.named("since"), since);
    in.putText(search.query.named("free"), free);
    in.putText(search.query.named("withinSeconds"), within);
    return search.operation.decode(in);
  }
}
