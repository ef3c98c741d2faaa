package dev.dibs.postgres.joined;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Code;
import dev.dibs.LocationSettings;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import dev.dibs.postgres.joined.Application.Tx;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A sale inside a caller's transaction reserves at its locations as it does at its item. */
class LocationsInsideTest {
  @AutoClose private final Application app = new Application(dibs -> dibs);

  @BeforeEach
  void stock() {
    app.dibs.stock().create("a", 0).orThrow();
    app.dibs.stock().addLocation("a", "north", 10).orThrow();
    app.dibs.stock().addLocation("a", "south", 10).orThrow();
  }

  private static NewOrder buy(String id, long units) {
    return NewOrder.withId(id).line("a", units);
  }

  private List<String> places(String sku) {
    return app.item(sku).locations().stream()
        .map(at -> "%s %d/%d/%d".formatted(at.location(), at.onHand(), at.held(), at.committed()))
        .toList();
  }

  @Test
  void othersBuyFromTheSameLocationWhileItIsOpen() {
    try (Tx tx = app.begin()) {
      tx.dibs.orders().place(buy("open", 3)).orThrow();
      app.dibs.orders().place(buy("outside", 2)).orThrow();
      assertThat(places("a")).containsExactly("north 10/0/2", "south 10/0/0");
      tx.commit();
    }
    assertThat(places("a")).containsExactly("north 10/0/5", "south 10/0/0");
    app.assertConsistent();
    app.dibs.sweep().orThrow();
    assertThat(places("a")).containsExactly("north 10/0/5", "south 10/0/0");
    app.assertConsistent();
  }

  @Test
  void whatARollbackReservedCanBeTransferred() {
    try (Tx tx = app.begin()) {
      tx.dibs.orders().place(buy("undone", 9)).orThrow();
    }
    app.dibs.stock().idempotencyKey("van").transfer("a", "north", "south", 10).orThrow();
    assertThat(places("a")).containsExactly("north 0/0/0", "south 20/0/0");
    app.assertConsistent();
  }

  @Test
  void aCartThatIsConfirmedWhileItsItemGetsLocationsIsAtDefault() {
    app.dibs.stock().create("b", 5).orThrow();
    app.dibs
        .orders()
        .place(NewOrder.withId("cart").line("b", 2).holdFor(Duration.ofHours(1)))
        .orThrow();
    try (Tx tx = app.begin()) {
      tx.dibs.orders().confirm("cart").orThrow();
      app.dibs.stock().addLocation("b", "north", 1).orThrow();
      tx.commit();
    }
    assertThat(places("b")).containsExactly("default 5/0/2", "north 1/0/0");
    app.dibs.sweep().orThrow();
    assertThat(places("b")).containsExactly("default 5/0/2", "north 1/0/0");
    app.assertConsistent();
  }

  @Test
  void aBackorderTakesItsPlaceInTheQueueOnlyIfItCommits() {
    app.dibs
        .stock()
        .updateLocation("a", "north", LocationSettings.none().backorderLimit(9))
        .orThrow();
    app.dibs.orders().place(buy("shelves", 20)).orThrow();
    for (String id : List.of("undone", "kept")) {
      try (Tx tx = app.begin()) {
        Order order = tx.dibs.orders().place(buy(id, 2)).orThrow();
        assertThat(((Order.ItemPart) order.lines().get(0)).backordered()).isEqualTo(2);
        if (id.equals("kept")) {
          tx.commit();
        }
      }
    }
    assertThat(app.dibs.orders().idempotencyKey("p").ship("kept").code())
        .isEqualTo(Code.OUT_OF_STOCK);
    app.assertConsistent();
  }
}
