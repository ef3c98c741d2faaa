package dev.dibs.postgres.joined;

import static dev.dibs.postgres.joined.Application.HOLD;
import static dev.dibs.postgres.joined.Application.order;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dibs.Actions;
import dev.dibs.Code;
import dev.dibs.Done;
import dev.dibs.HistoryEntry;
import dev.dibs.Item;
import dev.dibs.Line;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import dev.dibs.Outcome;
import dev.dibs.Paging;
import dev.dibs.Settings;
import dev.dibs.UncheckedSqlException;
import dev.dibs.postgres.joined.Application.Tx;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An order placed inside a caller's transaction keeps only those waiting who need its units. */
class SaleInsideTest {
  @AutoClose
  private final Application app = new Application(dibs -> dibs.timeout(Duration.ofSeconds(30)));

  @BeforeEach
  void stock() {
    app.dibs.stock().create("a", 10).orThrow();
    app.dibs.pools().addUnits("seats", List.of("1", "2", "3", "4")).orThrow();
  }

  private static NewOrder buy(String id, long units) {
    return NewOrder.withId(id).line("a", units);
  }

  private Outcome<Order> placeInside(NewOrder order) {
    try (Tx tx = app.begin()) {
      Outcome<Order> outcome = tx.dibs.orders().place(order);
      tx.commit();
      return outcome;
    }
  }

  private List<String> history() {
    app.dibs.sweep().orThrow();
    return app.dibs.stock().history("a", Paging.first()).orThrow().values().stream()
        .map((HistoryEntry line) -> line.version() + " " + line.type() + " " + line.orderId())
        .toList();
  }

  private List<String> thresholds() {
    app.dibs.sweep().orThrow();
    return app.eventTypes().stream().filter(type -> type.contains("_")).toList();
  }

  @Test
  void othersBuyEveryOtherUnitWhileItIsOpenAndSeeNothingOfIt() {
    try (Tx tx = app.begin()) {
      tx.dibs.orders().place(buy("open", 3)).orThrow();

      placeInside(buy("inside", 4)).orThrow();
      app.dibs.orders().place(buy("outside", 3)).orThrow();

      assertThat(tx.dibs.stock().get("a").orThrow().available()).isZero();
      assertThat(app.item("a")).extracting(Item::sold, Item::available).containsExactly(7L, 3L);
      assertThat(app.dibs.orders().get("open").code()).isEqualTo(Code.NOT_FOUND);
      assertThat(thresholds()).isEmpty();
      app.assertConsistent();
      tx.commit();
    }

    assertThat(app.dibs.stock().list(Paging.first()).orThrow().values().get(0).sold())
        .isEqualTo(10);
    app.assertConsistent();
    assertThat(thresholds()).containsExactly("item.sold_out");
    assertThat(history())
        .containsExactlyInAnyOrder(
            "1 created null", "2 placed outside", "3 placed inside", "4 placed open");
  }

  @Test
  void aReadOfManyItemsShowsASaleThatIsNotSettledYet() {
    List<String> skus = List.of("b", "c", "d", "a", "e", "f");
    skus.stream()
        .filter(sku -> !sku.equals("a"))
        .forEach(sku -> app.dibs.stock().create(sku, 10).orThrow());
    skus.forEach(sku -> placeInside(order("first-" + sku, sku)).orThrow());
    app.dibs.sweep().orThrow();
    assertThat(app.dibs.stock().getAll(skus).orThrow()).extracting(Item::sold).containsOnly(1L);

    placeInside(buy("noted", 3)).orThrow();

    assertThat(app.dibs.stock().getAll(skus).orThrow())
        .extracting(Item::sold)
        .containsExactly(1L, 1L, 1L, 4L, 1L, 1L);
  }

  @ParameterizedTest
  @CsvSource({
    "true, COMMIT",
    "true, ROLLBACK",
    "false, COMMIT",
    "false, ROLLBACK",
    "false, ROLLBACK TO SAVEPOINT mine",
    "false, SELECT pg_terminate_backend(%s)"
  })
  void aBuyerWhoIsShortOnlyOfItsUnitsWaitsForItsEnd(boolean inside, String ending)
      throws Exception {
    Tx tx = app.begin();
    String process = tx.sql("SELECT pg_backend_pid()");
    tx.sql("SAVEPOINT mine");
    tx.dibs.orders().place(buy("open", 6)).orThrow();

    Future<Outcome<Order>> waiter =
        app.later(
            () -> inside ? placeInside(buy("late", 5)) : app.dibs.orders().place(buy("late", 5)));
    app.awaitWaiter();
    app.dibs.orders().place(buy("small", 1)).orThrow();
    assertThat(waiter).isNotDone();
    if (ending.contains("%s")) {
      app.committed(ending.formatted(process));
    } else {
      tx.sql(ending);
    }

    boolean committed = ending.equals("COMMIT");
    assertThat(waiter.get().code()).isEqualTo(committed ? Code.OUT_OF_STOCK : Code.DONE);
    assertThat(app.item("a").sold()).isEqualTo(committed ? 7 : 6);
    assertThat(history()).hasSize(3).anyMatch(line -> line.endsWith(committed ? "open" : "late"));
    assertThat(app.eventTypes()).filteredOn("order.placed"::equals).hasSize(2);
    app.assertConsistent();
    tx.connection.abort(Runnable::run);
  }

  @Test
  void whatRollbacksHadReservedIsSoldWithoutALock() {
    for (int n = 0; n < 25; n++) {
      try (Tx tx = app.begin()) {
        tx.dibs.orders().place(buy("undone", 4)).orThrow();
        assertThat(app.committed("SELECT sku FROM $.items FOR UPDATE NOWAIT")).isEqualTo("a");
      }
    }

    assertThat(history()).containsExactly("1 created null");
    assertThat(app.eventTypes()).containsExactly("item.created", "pool.updated");
    app.dibs.orders().place(buy("all", 10)).orThrow();
  }

  @Test
  void aTransactionDoesNotWaitForItself() {
    try (Tx tx = app.begin()) {
      tx.sql("SAVEPOINT mine");
      tx.dibs.orders().place(buy("undone", 10)).orThrow();
      tx.sql("ROLLBACK TO SAVEPOINT mine");
      tx.dibs.orders().place(buy("first", 6)).orThrow();

      assertThat(tx.dibs.orders().place(buy("greedy", 5)).code()).isEqualTo(Code.OUT_OF_STOCK);
      tx.dibs.stock().idempotencyKey("k").adjust("a", 1).orThrow();
      tx.dibs.orders().place(buy("second", 5)).orThrow();
      tx.commit();
    }

    assertThat(history())
        .containsExactly("1 created null", "2 placed first", "3 adjusted null", "4 placed second");
  }

  @Test
  void aRemovalWaitsForItSoThatItsCommitCannotFallShort() throws Exception {
    try (Tx tx = app.begin()) {
      tx.dibs.orders().place(buy("open", 1)).orThrow();
      var deletion = app.later(() -> app.dibs.stock().delete("a"));
      app.awaitWaiter();
      tx.commit();

      assertThat(deletion.get().code()).isEqualTo(Code.IN_USE);
    }
  }

  @Test
  void aChangeOfSettingsGetsItsTurnAmongTransactionsThatAlwaysOverlap() throws Exception {
    app.dibs.stock().idempotencyKey("k").adjust("a", 1_000_000).orThrow();

    List<Integer> sold =
        app.crowd(
            6,
            n -> {
              for (int round = 0; ; round++) {
                if (n == 0 && round == 5) {
                  app.dibs.stock().update("a", Settings.none().paused(true)).orThrow();
                }
                try (Tx tx = app.begin()) {
                  if (tx.dibs.orders().place(buy(n + "-" + round, 1)).code() == Code.NOT_ON_SALE) {
                    return round;
                  }
                  tx.sql("SELECT pg_sleep(0.01)");
                  tx.commit();
                }
              }
            });

    assertThat(app.item("a").sold()).isEqualTo(sold.stream().mapToInt(count -> count).sum());
    app.assertConsistent();
  }

  @Test
  void laterStepsComeAfterItsNotes() {
    placeInside(buy("confirmed", 1).holdFor(HOLD)).orThrow();
    placeInside(buy("cancelled", 1).holdFor(HOLD)).orThrow();
    placeInside(buy("amended", 1).holdFor(HOLD)).orThrow();
    try (Tx tx = app.begin()) {
      tx.dibs.orders().place(buy("shipped", 1).holdFor(HOLD)).orThrow();
      tx.dibs.orders().confirm("shipped").orThrow();
      tx.commit();
    }
    assertThat(app.dibs.stock().holds("a", Paging.first()).orThrow().values()).hasSize(3);
    app.assertConsistent();

    app.dibs.orders().confirm("confirmed").orThrow();
    app.dibs.orders().cancel("cancelled").orThrow();
    app.dibs.orders().amend("amended", List.of(Line.item("a", 2))).orThrow();
    app.dibs.orders().idempotencyKey("s").ship("shipped").orThrow();

    assertThat(app.dibs.sweep().orThrow()).isZero();
    assertThat(app.item("a"))
        .extracting(Item::onHand, Item::held, Item::committed, Item::sold)
        .containsExactly(9L, 2L, 1L, 2L);
    app.assertConsistent();
  }

  @Test
  void aThresholdThatOnlyANoteHasCrossedIsAnnouncedBeforeUnitsComeBack() {
    app.dibs.stock().update("a", Settings.none().lowStockAt(2)).orThrow();
    app.dibs.orders().place(buy("cart", 4).holdFor(HOLD)).orThrow();
    placeInside(buy("rest", 6)).orThrow();

    app.dibs.orders().cancel("cart").orThrow();

    assertThat(thresholds())
        .containsExactly("item.low_stock", "item.sold_out", "item.back_in_stock");
  }

  @Test
  void stockThatOnlyANoteKeepsLowIsNotAnnouncedAsLowAgain() {
    app.dibs.stock().update("a", Settings.none().lowStockAt(4)).orThrow();
    app.dibs.orders().place(buy("cart", 2).holdFor(HOLD)).orThrow();
    app.dibs.orders().place(buy("low", 4)).orThrow();
    placeInside(buy("lower", 2)).orThrow();

    app.dibs.orders().cancel("cart").orThrow();

    assertThat(thresholds()).containsExactly("item.low_stock");
  }

  @Test
  void aWriteThatAlsoReadsTheItemWaitsForIt() throws Exception {
    app.dibs.stock().create("b", 1).orThrow();
    try (Tx tx = app.begin()) {
      tx.dibs.orders().place(buy("open", 3)).orThrow();
      var both =
          app.later(
              () ->
                  app.dibs.transact(
                      Actions.stock().get("a"), Actions.orders().place(order("other", "b"))));
      app.awaitWaiter();
      tx.commit();

      assertThat(((Item) both.get().orThrow().results().get(0)).sold()).isEqualTo(3);
    }
  }

  @Test
  void anErrorInTheSearchForFreeUnitsReachesTheCaller() {
    try (Tx tx = app.begin(Connection.TRANSACTION_REPEATABLE_READ)) {
      tx.sql("SELECT 1");
      app.dibs.orders().place(NewOrder.withId("rival").unit("seats", "1")).orThrow();

      assertThatThrownBy(() -> tx.dibs.orders().place(NewOrder.withId("any").anyOf("seats", 1)))
          .isInstanceOfSatisfying(
              UncheckedSqlException.class,
              e -> assertThat(e.sqlException().getSQLState()).isEqualTo("40001"));
    }
  }

  @Test
  void theTagThatIsShownOutlastsTheSettling() {
    String before = app.item("a").etag();
    placeInside(buy("one", 1).anyOf("seats", 1)).orThrow();
    placeInside(buy("two", 1)).orThrow();
    Item shown = app.item("a");
    var pool = app.dibs.pools().get("seats").orThrow();

    assertThat(app.dibs.stock().ifMatch(before).delete("a").code())
        .isEqualTo(Code.VERSION_CONFLICT);
    assertThat(app.dibs.sweep().orThrow()).isEqualTo(3);

    assertThat(app.item("a")).isEqualTo(shown);
    assertThat(app.dibs.pools().get("seats").orThrow()).isEqualTo(pool);
  }

  @Test
  void aRepeatReplaysAndReservesNothing() {
    placeInside(buy("once", 10)).orThrow();

    assertThat((Done<Order>) placeInside(buy("once", 10))).matches(Done::replayed);
    assertThat(app.committed("SELECT reserved FROM $.items")).isEqualTo("10");
  }

  @Test
  void aTransactionOfActionsThatAlsoReadsTheItemSeesItsSale() {
    try (Tx tx = app.begin()) {
      var read = Actions.stock().get("a");
      var result = tx.dibs.transact(Actions.orders().place(buy("o", 2)), read).orThrow();

      assertThat(result.get(read).available()).isEqualTo(8);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void buyersOfAPoolPassOverItsUnitsAndWaitOnlyForTheLast(boolean commits) throws Exception {
    try (Tx first = app.begin();
        Tx second = app.begin()) {
      first.dibs.orders().place(NewOrder.withId("named").unit("seats", "2")).orThrow();
      second.dibs.orders().place(NewOrder.withId("any").anyOf("seats", 1)).orThrow();
      app.dibs.orders().place(NewOrder.withId("outside").anyOf("seats", 2)).orThrow();
      second.commit();
      assertThat(app.dibs.pools().list(Paging.first()).orThrow().values().get(0).available())
          .isEqualTo(1);
      app.assertConsistent();

      var last = app.dibs.async().orders().place(NewOrder.withId("last").anyOf("seats", 1));
      app.awaitWaiter();
      first.sql(commits ? "COMMIT" : "ROLLBACK");

      assertThat(last.get().code()).isEqualTo(commits ? Code.OUT_OF_STOCK : Code.DONE);
    }
    assertThat(app.dibs.pools().get("seats").orThrow().available()).isZero();
    app.assertConsistent();
  }

  @Test
  void aFixedSnapshotDoesNotSellWhatWasReservedBeforeItAndCommittedSince() {
    try (Tx open = app.begin();
        Tx fixed = app.begin(Connection.TRANSACTION_REPEATABLE_READ)) {
      open.dibs.orders().place(buy("open", 10)).orThrow();
      fixed.sql("SELECT 1");
      open.commit();

      assertThatThrownBy(() -> fixed.dibs.orders().place(buy("late", 1)).orThrow())
          .hasMessageContaining("could not serialize");
    }
    assertThat(app.item("a").sold()).isEqualTo(10);
  }

  @Test
  void aTransactionWithMoreItemsThanSharesLocksTheRest() {
    List<String> skus = IntStream.range(0, 80).mapToObj(n -> "s" + n).toList();
    skus.forEach(sku -> app.dibs.stock().create(sku, 1).orThrow());

    try (Tx tx = app.begin()) {
      skus.forEach(sku -> tx.dibs.orders().place(order(sku, sku)).orThrow());
      assertThat(
              tx.sql(
                  "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()"))
          .isEqualTo("64");
      tx.commit();
    }

    assertThat(skus).allMatch(sku -> app.item(sku).sold() == 1);
    app.assertConsistent();
  }
}
