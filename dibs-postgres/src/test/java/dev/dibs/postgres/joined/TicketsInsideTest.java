package dev.dibs.postgres.joined;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Code;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import dev.dibs.Outcome;
import dev.dibs.postgres.joined.Application.Tx;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Seats and waiting lists inside a caller's transaction. */
class TicketsInsideTest {
  @AutoClose
  private final Application app = new Application(dibs -> dibs.timeout(Duration.ofSeconds(30)));

  @BeforeEach
  void oneTicket() {
    app.dibs.stock().create("ticket", 1).orThrow();
  }

  private static NewOrder cart(String id) {
    return NewOrder.withId(id).line("ticket", 1).holdFor(Application.HOLD);
  }

  private static NewOrder waiter(String id) {
    return cart(id).waitFor(Duration.ofDays(1));
  }

  private Order.State state(String id) {
    return app.dibs.orders().get(id).orThrow().state();
  }

  @ParameterizedTest
  @CsvSource({"COMMIT, HELD", "ROLLBACK, WAITING"})
  void anOfferStandsOrFallsWithWhatFreedItsUnit(String ending, Order.State expected) {
    app.dibs.orders().place(cart("cart")).orThrow();
    app.dibs.orders().place(waiter("waiter")).orThrow();
    try (Tx tx = app.begin()) {
      tx.dibs.orders().cancel("cart").orThrow();
      assertThat(tx.dibs.orders().place(cart("friend")).code()).isEqualTo(Code.OUT_OF_STOCK);
      assertThat(state("waiter")).isEqualTo(Order.State.WAITING);
      tx.sql(ending);
    }
    assertThat(state("waiter")).isEqualTo(expected);
    app.assertConsistent();
  }

  @ParameterizedTest
  @CsvSource({"COMMIT, WAITING", "ROLLBACK, HELD"})
  void nobodyIsListedForAUnitThatIsOnlyReserved(String ending, Order.State expected)
      throws Exception {
    try (Tx tx = app.begin()) {
      tx.dibs.orders().place(cart("open")).orThrow();
      Future<Outcome<Order>> late = app.later(() -> app.dibs.orders().place(waiter("late")));
      app.awaitWaiter();
      tx.sql(ending);
      assertThat(late.get().orThrow().state()).isEqualTo(expected);
    }
    app.assertConsistent();
  }

  @ParameterizedTest
  @CsvSource({"COMMIT, 1", "ROLLBACK, 0"})
  void aPlaceOnTheListCommitsWithItsTransaction(String ending, long ahead) {
    app.dibs.orders().place(cart("cart")).orThrow();
    try (Tx tx = app.begin()) {
      assertThat(tx.dibs.orders().place(waiter("inside")).orThrow().ahead()).isZero();
      tx.sql(ending);
    }
    assertThat(app.dibs.orders().place(waiter("outside")).orThrow().ahead()).isEqualTo(ahead);
    app.assertConsistent();
  }

  @ParameterizedTest
  @CsvSource({"COMMIT, NOT_ADJACENT", "ROLLBACK, DONE"})
  void aRivalPartyWaitsForTheSeats(String ending, Code expected) throws Exception {
    app.dibs.pools().addRow("hall", "A", List.of("A1", "A2", "A3")).orThrow();
    app.dibs.pools().addRow("hall", "B", List.of("B1")).orThrow();
    try (Tx tx = app.begin()) {
      tx.dibs.orders().place(NewOrder.withId("open").adjacent("hall", 2)).orThrow();
      Future<Outcome<Order>> rival =
          app.later(() -> app.dibs.orders().place(NewOrder.withId("late").adjacent("hall", 2)));
      app.awaitWaiter();
      tx.sql(ending);
      assertThat(rival.get().code()).isEqualTo(expected);
    }
    app.assertConsistent();
  }
}
