package dev.dibs.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dibs.Code;
import dev.dibs.Dibs;
import dev.dibs.Item;
import dev.dibs.Line;
import dev.dibs.NewOrder;
import dev.dibs.Outcome;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The schema: how it comes to be, and what people can do with it in plain SQL. */
class PostgresSchemaTest {
  @AutoClose private final ScratchSchema schema = new ScratchSchema();

  private Dibs open() {
    return Dibs.builder(schema.store().connections(2).build()).build();
  }

  @Test
  void instancesThatStartAtOnceShareOneSchema() {
    List<CompletableFuture<Outcome<Item>>> starts =
        IntStream.range(0, 6)
            .mapToObj(
                i ->
                    CompletableFuture.supplyAsync(
                        () -> {
                          try (Dibs dibs = open()) {
                            return dibs.stock().create("sneaker", 1);
                          }
                        },
                        task -> new Thread(task).start()))
            .toList();

    assertThat(starts.stream().map(start -> start.join().code()))
        .containsOnlyOnce(Code.DONE)
        .containsOnly(Code.DONE, Code.ALREADY_EXISTS);
  }

  @Test
  void aNewerFormatIsRefused() {
    open().close();
    schema.sql("UPDATE @.format SET version = 99");
    assertThatThrownBy(this::open).hasMessageContainingAll("format version 99", "upgrade Dibs");
  }

  @Test
  void aSchemasNameIsOnlyText() {
    String name = "Shop \"1\"; -- ? @ 바";
    try (Dibs dibs = Dibs.builder(schema.store().schema(name).build()).build()) {
      dibs.stock().create("sneaker", 1).orThrow();
      assertThat(dibs.audit().orThrow().items()).isOne();
    }
    assertThat(schema.sql("SELECT nspname FROM pg_namespace")).contains(name);
  }

  @Test
  void theDatabaseItselfRefusesANegativeTotal() {
    try (Dibs dibs = open()) {
      dibs.stock().create("sneaker", 1).orThrow();
    }
    for (String total : List.of("on_hand", "held", "committed", "sold")) {
      assertThatThrownBy(() -> schema.sql("UPDATE @.items SET " + total + " = -1"))
          .hasMessageContaining("violates check constraint");
    }
  }

  @Test
  void theViewsShowOrdersHistoryAndUnits() {
    try (Dibs dibs = open()) {
      dibs.stock().create("sneaker", 5).orThrow();
      dibs.pools().addUnits("seats", List.of("1A", "1B")).orThrow();
      dibs.orders()
          .place(NewOrder.withId("o").buyer("u1").line("sneaker", 2).unit("seats", "1A"))
          .orThrow();
      dibs.orders().idempotencyKey("parcel").ship("o", List.of(Line.item("sneaker", 1))).orThrow();
    }

    assertThat(schema.sql("SELECT sku, on_hand, held, committed, sold FROM @.items"))
        .containsExactly("sneaker|4|0|1|2");
    assertThat(
            schema.sql(
                "SELECT id, state, buyer, version, now() - placed_at < '1 minute' FROM @.orders"))
        .containsExactly("o|confirmed|u1|2|t");
    assertThat(
            schema.sql("SELECT order_id, sku, pool, units, quantity, shipped FROM @.order_lines"))
        .containsExactly("o|sneaker|null|null|2|1", "o|null|seats|[\"1A\"]|1|0");
    assertThat(
            schema.sql(
                "SELECT version, type, order_id, on_hand_delta, sold_delta FROM @.history ORDER BY 1"))
        .containsExactly("1|created|null|5|0", "2|placed|o|0|2", "3|shipped|o|-1|0");
    assertThat(schema.sql("SELECT * FROM @.units ORDER BY unit"))
        .containsExactly("seats|1A|o", "seats|1B|null");
  }
}
