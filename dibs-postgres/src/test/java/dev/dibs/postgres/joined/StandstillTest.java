package dev.dibs.postgres.joined;

import static dev.dibs.postgres.joined.Application.HOLD;
import static dev.dibs.postgres.joined.Application.order;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.NewOrder;
import dev.dibs.Outcome;
import dev.dibs.postgres.joined.Application.Tx;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * A sale inside a transaction waits for the engine, so no call that waits for that transaction may
 * hold the engine up. The database would see no deadlock. Here it has room for one batch.
 */
class StandstillTest {
  @AutoClose
  private final Application app =
      new Application(Application.DATABASE, store -> store.connections(2), dibs -> dibs);

  @BeforeEach
  void stock() {
    app.dibs.stock().create("a", 2).orThrow();
    app.dibs.stock().create("b", 10).orThrow();
  }

  @Test
  void aCallThatWaitsForItsShareLeavesRoomForItsNextSale() throws Exception {
    try (Tx tx = app.begin()) {
      tx.dibs.orders().place(order("first", "a")).orThrow();

      sellsWhileWaitedFor(tx, () -> app.dibs.stock().idempotencyKey("k").adjust("a", 5));
    }
  }

  @Test
  void soDoesOneThatComesUponALockedKeyWhichItCouldNotName() throws Exception {
    app.dibs.orders().place(NewOrder.withId("cart").line("a", 1).holdFor(HOLD)).orThrow();
    try (Tx tx = app.begin()) {
      tx.dibs.orders().place(order("last", "a")).orThrow();
      tx.commit();
      tx.sql("BEGIN; SELECT FROM $.entries WHERE key LIKE 'm%' FOR UPDATE");

      // Before units come back to an item that is sold out, its notes are settled.
      sellsWhileWaitedFor(tx, () -> app.dibs.orders().cancel("cart"));
    }
  }

  private void sellsWhileWaitedFor(Tx tx, Callable<Outcome<?>> call) throws Exception {
    var waiter = app.later(call);
    app.awaitWaiter();

    tx.dibs.orders().place(order("next", "b")).orThrow();

    assertThat(waiter).isNotDone();
    tx.commit();
    waiter.get().orThrow();
    app.assertConsistent();
  }
}
