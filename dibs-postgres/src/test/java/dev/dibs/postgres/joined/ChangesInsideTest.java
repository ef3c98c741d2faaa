package dev.dibs.postgres.joined;

import static dev.dibs.postgres.joined.Application.HOLD;
import static dev.dibs.postgres.joined.Application.order;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Amendment;
import dev.dibs.Forgotten;
import dev.dibs.Line;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import dev.dibs.Page;
import dev.dibs.Paging;
import dev.dibs.Settings;
import dev.dibs.postgres.joined.Application.Tx;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Changes to orders inside a caller's transaction, and to orders whose notes are unsettled. */
class ChangesInsideTest {
  private final Application app = new Application();

  @BeforeEach
  void stock() {
    app.dibs.stock().create("a", 10).orThrow();
    app.dibs.stock().create("b", 10, Settings.none().perBuyerLimit(5)).orThrow();
  }

  @AfterEach
  void close() {
    try (app) {
      app.assertConsistent();
    }
  }

  private void placeInside(NewOrder order) {
    try (Tx tx = app.begin()) {
      tx.dibs.orders().place(order).orThrow();
      tx.commit();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theyStandOrFallWithTheTransaction(boolean commits) {
    placeInside(order("o", "a").holdFor(HOLD));
    Order before = app.dibs.orders().get("o").orThrow();
    try (Tx tx = app.begin()) {
      var orders = tx.dibs.orders();
      orders.amend("o", Amendment.none().buyer("ann")).orThrow();
      orders.confirm("o").orThrow();
      orders.idempotencyKey("1").ship("o").orThrow();
      orders.idempotencyKey("2").unship("o").orThrow();
      orders
          .idempotencyKey("3")
          .exchange("o", List.of(Line.item("a", 1)), List.of(Line.item("b", 2)))
          .orThrow();
      assertThat(orders.forgetBuyer("ann").orThrow()).isEqualTo(new Forgotten(1, false));
      if (commits) {
        tx.commit();
      }
    }

    assertThat(app.dibs.orders().get("o").orThrow().version())
        .isEqualTo(before.version() + (commits ? 6 : 0));
    assertThat(List.of(app.item("a").available(), app.item("b").available()))
        .isEqualTo(commits ? List.of(10L, 8L) : List.of(9L, 10L));
    assertThat(app.committed("SELECT count(*) FROM $.entries e WHERE e::text LIKE '%ann%'"))
        .isEqualTo("0");
  }

  @Test
  void anOrderThatIsOnlyNotedCanBeExchangedAndForgotten() {
    placeInside(order("x", "b").buyer("ann"));
    placeInside(order("y", "b").buyer("ann"));

    app.dibs
        .orders()
        .idempotencyKey("k")
        .exchange("x", List.of(), List.of(Line.item("b", 1)))
        .orThrow();
    assertThat(app.dibs.orders().forgetBuyer("ann").orThrow().orders()).isEqualTo(2);
    assertThat(app.item("b").committed()).isEqualTo(3);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void openOrdersAreListedOnceWhetherOrNotTheirNotesAreSettledMeanwhile(boolean settles) {
    app.dibs.orders().place(order("z", "a")).orThrow();
    List.of("n1", "n2", "n3").forEach(id -> placeInside(order(id, "a")));

    List<String> listed = new ArrayList<>();
    String cursor = null;
    do {
      Page<Order> page = app.dibs.orders().listOpen("a", Paging.first(2).after(cursor)).orThrow();
      page.values().forEach(order -> listed.add(order.id()));
      cursor = page.next();
      if (settles) {
        app.dibs.sweep().orThrow();
      }
    } while (cursor != null);
    assertThat(listed).containsExactly("z", "n1", "n2", "n3");
  }
}
