package dev.dibs.postgres.joined;

import static dev.dibs.postgres.joined.Application.HOLD;
import static dev.dibs.postgres.joined.Application.order;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dibs.Action;
import dev.dibs.Actions;
import dev.dibs.Code;
import dev.dibs.Condition;
import dev.dibs.Count;
import dev.dibs.Done;
import dev.dibs.Item;
import dev.dibs.Line;
import dev.dibs.NewOrder;
import dev.dibs.Operations;
import dev.dibs.Order;
import dev.dibs.Outcome;
import dev.dibs.Paging;
import dev.dibs.RecordKey;
import dev.dibs.Settings;
import dev.dibs.UncheckedSqlException;
import dev.dibs.Update;
import dev.dibs.postgres.Strategy;
import dev.dibs.postgres.joined.Application.Tx;
import java.sql.Connection;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class CallersTransactionTest {
  private static final RecordKey RECORD = RecordKey.of("carts", "c1");
  private static final String SETTINGS =
      "SELECT string_agg(name || '=' || setting, ',' ORDER BY name) FROM pg_settings"
          + " WHERE name NOT LIKE 'plpgsql.%'";

  private final Application app = new Application();

  @AfterEach
  void close() {
    app.close();
  }

  private static void everyOperation(Operations dibs) {
    List<Action<?>> actions =
        List.of(
            Actions.stock().create("a", 10),
            Actions.stock().create("gone", 1),
            Actions.stock().delete("gone"),
            Actions.stock().update("a", Settings.none().perBuyerLimit(9)),
            Actions.stock().idempotencyKey("k1").adjust("a", 5),
            Actions.stock().count("a", Count.overwrite(20)),
            Actions.pools().addUnits("seats", List.of("1", "2", "3")),
            Actions.pools().removeUnits("seats", List.of("3")),
            Actions.pools().update("seats", Settings.none().perBuyerLimit(2)),
            Actions.orders().place(order("o1", "a").buyer("b").holdFor(HOLD)),
            Actions.orders().extend("o1", HOLD.multipliedBy(2)),
            Actions.orders().amend("o1", List.of(Line.item("a", 4), Line.anyOf("seats", 1))),
            Actions.orders().confirm("o1"),
            Actions.orders().idempotencyKey("k2").ship("o1", List.of(Line.item("a", 2))),
            Actions.orders().idempotencyKey("k3").refund("o1", List.of(Line.item("a", 1))),
            Actions.orders().idempotencyKey("k4").takeBack("o1", List.of(Line.item("a", 1)), true),
            Actions.orders().place(order("o2", "a").buyer("b").holdFor(HOLD)),
            Actions.orders().cancel("o2"),
            Actions.counters().add("visits", 2),
            Actions.records().put(RECORD, Map.of("n", 1)),
            Actions.records().update(RECORD, Update.of("SET m = n")),
            Actions.records().check(RECORD, Condition.of("m = n")),
            Actions.records().put(RecordKey.of("carts", "c2"), Map.of()),
            Actions.records().delete(RecordKey.of("carts", "c2")));
    actions.forEach(action -> dibs.run(action).orThrow());
    long token = dibs.leases().acquire("job", "me", HOLD).orThrow().token();
    dibs.leases().renew("job", token, HOLD).orThrow();
    dibs.transact(Actions.leases().check("job", token), Actions.counters().add("visits", 1))
        .orThrow();
    assertThat(dibs.batch(List.of(Actions.stock().get("no"), Actions.counters().add("visits", 1))))
        .extracting(Outcome::code)
        .containsExactly(Code.NOT_FOUND, Code.DONE);
  }

  private static void assertEverythingIsThere(Operations dibs) {
    assertThat(dibs.stock().list(Paging.first()).orThrow().values())
        .singleElement()
        .extracting(Item::onHand, Item::held, Item::committed, Item::sold)
        .containsExactly(19L, 0L, 1L, 2L);
    assertThat(dibs.orders().listOf("b", Paging.first()).orThrow().values())
        .extracting(Order::state)
        .containsExactly(Order.State.CONFIRMED, Order.State.CANCELLED);
    assertThat(dibs.pools().get("seats").orThrow().available()).isEqualTo(1);
    assertThat(dibs.counters().get("visits").orThrow().value()).isEqualTo(4);
    assertThat(dibs.records().get(RECORD).orThrow().version()).isEqualTo(2);
    assertThat(dibs.leases().list(Paging.first()).orThrow().values()).hasSize(1);
    assertThat((Done<Item>) dibs.stock().idempotencyKey("k1").adjust("a", 5))
        .matches(Done::replayed);
  }

  @ParameterizedTest
  @ValueSource(
      ints = {
        Connection.TRANSACTION_READ_COMMITTED,
        Connection.TRANSACTION_REPEATABLE_READ,
        Connection.TRANSACTION_SERIALIZABLE
      })
  void everyOperationCommitsWithTheCaller(int isolation) {
    try (Tx tx = app.begin(isolation)) {
      everyOperation(tx.dibs);
      assertEverythingIsThere(tx.dibs);
      assertThat(app.dibs.stock().get("a").code()).isEqualTo(Code.NOT_FOUND);
      assertThat(app.eventTypes()).isEmpty();
      tx.commit();
    }
    assertEverythingIsThere(app.dibs);
    app.assertConsistent();
    try (Application alone = new Application()) {
      everyOperation(alone.dibs);
      assertThat(app.eventTypes()).isEqualTo(alone.eventTypes());
    }
  }

  @Test
  void aRollbackLeavesNoStateEventOrReceipt() {
    try (Tx tx = app.begin()) {
      everyOperation(tx.dibs);
    }
    assertThat(app.committed("SELECT (SELECT count(*) FROM $.entries) + count(*) FROM $.items"))
        .isEqualTo("0");
    assertThat(app.eventTypes()).isEmpty();
    everyOperation(app.dibs);
    assertEverythingIsThere(app.dibs);
  }

  @Test
  void theEngineNeitherKeepsARolledBackSaleNorMissesACommittedOne() {
    app.dibs.stock().create("a", 2).orThrow();
    try (Tx tx = app.begin()) {
      tx.dibs.orders().place(NewOrder.withId("o1").line("a", 2)).orThrow();
    }
    assertThat((Done<Order>) app.dibs.orders().place(order("o1", "a")))
        .matches(done -> !done.replayed());
    try (Tx tx = app.begin()) {
      tx.dibs.orders().place(order("o2", "a")).orThrow();
      tx.commit();
    }
    assertThat(app.dibs.orders().place(order("o3", "a")).code()).isEqualTo(Code.OUT_OF_STOCK);
  }

  @Test
  void aRefusalKeepsNoLockAndLeavesTheTransactionAndItsSettings() {
    app.dibs.stock().create("a", 0).orThrow();
    app.dibs.stock().create("b", 1).orThrow();
    try (Tx tx = app.begin()) {
      tx.sql("SET LOCAL lock_timeout = '7s'; SET LOCAL search_path = public");
      tx.sql("INSERT INTO $.own VALUES ('before'); SAVEPOINT dibs");
      String settings = tx.sql(SETTINGS);
      assertThat(tx.dibs.orders().place(order("o1", "a")).code()).isEqualTo(Code.OUT_OF_STOCK);
      assertThat(app.committed("SELECT sku FROM $.items WHERE sku = 'a' FOR UPDATE NOWAIT"))
          .isEqualTo("a");
      assertThat(tx.dibs.stock().get("bad\0").code()).isEqualTo(Code.INVALID_REQUEST);
      tx.dibs.orders().place(order("o2", "b")).orThrow();
      tx.dibs.lock("mine");
      assertThat(tx.sql(SETTINGS)).isEqualTo(settings);
      // The caller's own savepoint, although it has the name that Dibs uses.
      tx.sql("ROLLBACK TO SAVEPOINT dibs; INSERT INTO $.own VALUES ('after')");
      tx.commit();
    }
    assertThat(app.committed("SELECT count(*) FROM $.own")).isEqualTo("2");
    assertThat(app.item("b").sold()).isZero();
  }

  @Test
  void autoCommitIsRefused() throws Exception {
    try (Tx tx = app.begin()) {
      tx.connection.setAutoCommit(true);
      assertThatThrownBy(() -> tx.dibs.stock().create("a", 1).orThrow())
          .hasMessageContaining("auto-commit");
      assertThatThrownBy(() -> tx.dibs.lock("a")).hasMessageContaining("auto-commit");
      tx.connection.setAutoCommit(false);
    }
    assertThat(app.dibs.stock().get("a").code()).isEqualTo(Code.NOT_FOUND);
  }

  @Test
  void aReadOnlyTransactionCanReadAndNotWrite() {
    app.dibs.stock().create("a", 1).orThrow();
    try (Tx tx = app.begin()) {
      tx.sql("SET TRANSACTION READ ONLY");
      assertThat(tx.dibs.stock().get("a").orThrow().available()).isEqualTo(1);
      assertThatThrownBy(() -> tx.dibs.orders().place(order("o", "a")).orThrow())
          .isInstanceOf(UncheckedSqlException.class)
          .hasMessageContaining("read-only");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {Connection.TRANSACTION_REPEATABLE_READ, Connection.TRANSACTION_SERIALIZABLE})
  void aStaleSnapshotFailsToSerialize(int isolation) {
    app.dibs.stock().create("a", 1).orThrow();
    app.dibs.stock().create("b", 9).orThrow();
    app.dibs.stock().create("c", 9).orThrow();
    try (Tx row = app.begin(isolation);
        Tx id = app.begin(isolation)) {
      row.sql("SELECT 1");
      id.sql("SELECT 1");
      app.dibs.orders().place(order("taken", "a").line("c", 1)).orThrow();
      assertThat(row.dibs.orders().confirm("taken").code()).isEqualTo(Code.NOT_FOUND);
      assertFailsToSerialize(row, order("late", "a"));
      assertFailsToSerialize(id, order("taken", "b"));
    }
    assertThat(app.item("b").sold()).isZero();
  }

  private static void assertFailsToSerialize(Tx tx, NewOrder order) {
    assertThatThrownBy(() -> tx.dibs.orders().place(order).orThrow())
        .isInstanceOfSatisfying(
            UncheckedSqlException.class,
            e -> assertThat(e.sqlException().getSQLState()).isEqualTo("40001"));
    assertThatThrownBy(() -> tx.sql("SELECT 1")).hasMessageContaining("aborted");
  }

  @ParameterizedTest
  @EnumSource(Strategy.class)
  void buyersAtEveryIsolationLevelAndOutsideSellExactlyTheStock(Strategy strategy)
      throws Exception {
    try (Application shop = new Application(Application.DATABASE, strategy, builder -> builder)) {
      Rush.sellsExactlyTheStock(
          shop,
          Connection.TRANSACTION_READ_COMMITTED,
          Connection.TRANSACTION_REPEATABLE_READ,
          Connection.TRANSACTION_SERIALIZABLE);
    }
  }
}
