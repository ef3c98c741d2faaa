package dev.dibs.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dibs.Actions;
import dev.dibs.Dibs;
import dev.dibs.NewOrder;
import dev.dibs.Subscription;
import dev.dibs.testkit.MemoryStore;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MirrorTest {
  private static final String STOCK = "SELECT sku, stock FROM @.product ORDER BY sku";

  private final ScratchSchema schema = new ScratchSchema();
  private final Dibs dibs = instance();
  private int orders;

  private Dibs instance() {
    return Dibs.builder(schema.store().build()).backgroundSweeps(false).build();
  }

  @BeforeEach
  void openShop() {
    schema.sql(
        """
        CREATE TABLE @.product (sku varchar(20) PRIMARY KEY, stock integer NOT NULL DEFAULT -1,
                                CHECK (stock <> 13));
        INSERT INTO @.product VALUES ('a'), ('b')""");
    dibs.stock().create("a", 10).orThrow();
    dibs.stock().create("b", 20).orThrow();
  }

  @AfterEach
  void close() {
    dibs.close();
    schema.close();
  }

  @CanIgnoreReturnValue
  private Subscription mirror(Dibs instance) {
    return Mirror.of(schema.name + ".product", "sku", "stock").start(instance);
  }

  private NewOrder order(String sku, int quantity) {
    return NewOrder.withId("o" + orders++).line(sku, quantity);
  }

  private void buy(String sku, int quantity) {
    dibs.orders().place(order(sku, quantity)).orThrow();
  }

  private void await(String query, String... rows) {
    long deadline = System.nanoTime() + Duration.ofSeconds(30).toNanos();
    while (!schema.sql(query).equals(List.of(rows)) && System.nanoTime() - deadline < 0) {
      LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
    }
    assertThat(schema.sql(query)).containsExactly(rows);
  }

  /** Puts other items ahead in the round, so that only an event can explain a prompt write. */
  private void mirrorALargeShop() {
    schema.sql(
        """
        INSERT INTO @.items
        SELECT (jsonb_populate_record(i, jsonb_build_object('sku', '0-' || n))).*
        FROM @.items i, generate_series(1, 70000) n WHERE sku = 'a'; ANALYZE @.items""");
    mirror(dibs);
    await(STOCK, "a|10", "b|20");
  }

  @Test
  void followsEveryKindOfChangeWithoutWaitingForTheRound() throws SQLException {
    mirrorALargeShop();

    buy("a", 3);
    dibs.stock().idempotencyKey("delivery").adjust("b", 5, "delivery").orThrow();
    await(STOCK, "a|7", "b|25");

    try (Connection caller = schema.connect()) {
      caller.setAutoCommit(false);
      dibs.in(caller).orders().place(order("a", 4)).orThrow();
      caller.rollback();
      dibs.in(caller).orders().place(order("a", 2)).orThrow();
      caller.commit();
    }
    dibs.stock().delete("b").orThrow();
    await(STOCK, "a|5", "b|0");

    dibs.stock().create("late", 3).orThrow();
    buy("a", 1);
    await(STOCK, "a|4", "b|0");
    schema.sql("INSERT INTO @.product VALUES ('late')");
    await(STOCK, "a|4", "b|0", "late|3");
  }

  @Test
  void aLockedOrMissingOrRejectedRowHoldsUpNoOther() throws SQLException {
    dibs.stock().create("rowless", 5).orThrow();
    dibs.stock().create("c", 14).orThrow();
    schema.sql("INSERT INTO @.product VALUES ('c')");
    mirror(dibs);
    await(STOCK, "a|10", "b|20", "c|14");

    try (Connection editor = schema.connect()) {
      editor.setAutoCommit(false);
      Sql.run(editor, "UPDATE " + schema.name + ".product SET stock = 99 WHERE sku = 'a'");
      dibs.orders().place(order("a", 1).line("b", 1).line("c", 1).line("rowless", 1)).orThrow();
      await(STOCK, "a|10", "b|19", "c|14");
      editor.commit();
    }

    await(STOCK, "a|9", "b|19", "c|14");
  }

  @Test
  void putsRightWhatOthersWroteAndLeavesRowsWithNoItemAlone() {
    mirror(dibs);
    await(STOCK, "a|10", "b|20");
    dibs.stock().create("unknown", 1).orThrow();
    dibs.stock().delete("unknown").orThrow();
    buy("a", 1);
    await(STOCK, "a|9", "b|20");

    schema.sql("INSERT INTO @.product VALUES ('unknown'); UPDATE @.product SET stock = 77");

    await(STOCK, "a|9", "b|20", "unknown|77");
  }

  @Test
  void anotherInstanceTakesOverAndCatchesUp() {
    try (Dibs first = instance()) {
      mirror(first);
      await(STOCK, "a|10", "b|20");
      mirror(dibs);
    }
    buy("a", 1);

    await(STOCK, "a|9", "b|20");
  }

  @Test
  void aRushIsAFewWritesOfOneRow() {
    dibs.stock().idempotencyKey("delivery").adjust("a", 2_000, "delivery").orThrow();
    mirror(dibs);
    await(STOCK, "a|2010", "b|20");
    schema.sql(
        """
        CREATE TABLE @.writes (sku text);
        CREATE FUNCTION @.count_write() RETURNS trigger LANGUAGE plpgsql
          AS 'BEGIN INSERT INTO @.writes VALUES (NEW.sku); RETURN NEW; END';
        CREATE TRIGGER counted AFTER UPDATE ON @.product FOR EACH ROW EXECUTE FUNCTION @.count_write()""");

    for (int rush = 0; rush < 10; rush++) {
      dibs.batch(
              IntStream.range(0, 200).mapToObj(i -> Actions.orders().place(order("a", 1))).toList())
          .forEach(outcome -> outcome.orThrow());
    }

    await(STOCK, "a|10", "b|20");
    assertThat(schema.sql("SELECT sku FROM @.writes")).containsOnly("a").hasSizeBetween(1, 10);
  }

  @Test
  void takesOddNamesAndKeysThatAreNotText() {
    String uuid = "123e4567-e89b-12d3-a456-426614174000";
    schema.sql(
        """
        CREATE TABLE @."By id; --?" ("Id" integer, "In ""stock"" %%s" smallint) PARTITION BY HASH ("Id");
        CREATE TABLE @.even PARTITION OF @."By id; --?" FOR VALUES WITH (MODULUS 2, REMAINDER 0);
        CREATE TABLE @.odd PARTITION OF @."By id; --?" FOR VALUES WITH (MODULUS 2, REMAINDER 1);
        INSERT INTO @."By id; --?" SELECT generate_series(1, 4);
        CREATE TABLE @.by_uuid (id uuid, stock numeric);
        INSERT INTO @.by_uuid VALUES ('%s')"""
            .formatted(uuid));
    dibs.stock().create("1", 100_000).orThrow();
    dibs.stock().create("02", 2).orThrow();
    dibs.stock().create("3", 3).orThrow();
    dibs.stock().create(uuid, 4).orThrow();

    Mirror.of(schema.name + ".\"By id; --?\"", "\"Id\"", "\"In \"\"stock\"\" %s\"").start(dibs);
    Mirror.of(schema.name + ".BY_UUID", "ID", "stock").start(dibs);

    await("SELECT * FROM @.\"By id; --?\" ORDER BY 1", "1|32767", "2|null", "3|3", "4|null");
    await("SELECT stock FROM @.by_uuid", "4");
  }

  @Test
  void saysWhatIsWrongBeforeItStarts() {
    String product = schema.name + ".product";
    refused(Mirror.of("nothing", "sku", "stock"), "table: there is no table nothing");
    refused(Mirror.of("product; DROP TABLE x", "sku", "stock"), "table: there is no table");
    refused(Mirror.of(product, "code", "stock"), "skuColumn: " + product + " has no column code");
    refused(Mirror.of(product, "sku", "stock = 0"), "has no column stock = 0");
    refused(Mirror.of(product, "stock", "sku"), "column: sku must be a number");
    refused(Mirror.of(product, "stock", "stock"), "column: must differ");
    try (Dibs elsewhere = Dibs.builder(new MemoryStore()).build()) {
      assertThatIllegalStateException()
          .isThrownBy(() -> mirror(elsewhere))
          .withMessageContaining("PostgresStore");
    }
  }

  private void refused(Mirror mirror, String why) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> mirror.start(dibs))
        .withMessageContaining(why);
  }
}
