package dev.dibs.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Action;
import dev.dibs.Actions;
import dev.dibs.Count;
import dev.dibs.Dibs;
import dev.dibs.EventPage;
import dev.dibs.Item;
import dev.dibs.LocationSettings;
import dev.dibs.NewOrder;
import dev.dibs.Outcome;
import dev.dibs.Paging;
import dev.dibs.Settings;
import dev.dibs.Use;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The views by which a shop looks things up. Nothing sweeps by itself, so notes stay a while. */
class AvailabilityTest {
  private static final List<String> SKUS =
      List.of("box", "guide", "kit", "plain", "plain 2", "spread");
  private static final List<String> PLACES = List.of("default", "north", "south");
  private static final int STEPS = 250;

  private final ScratchSchema schema = new ScratchSchema();
  private final PostgresStore store = schema.store().build();
  private final Dibs dibs = Dibs.builder(store).backgroundSweeps(false).build();
  private SplittableRandom random = new SplittableRandom(0);

  @AfterEach
  void close() {
    dibs.close();
    schema.close();
  }

  private void fill() {
    dibs.stock().create("plain", 40).orThrow();
    dibs.stock().create("plain 2", 10).orThrow();
    dibs.stock().createUntracked("guide", Settings.none()).orThrow();
    dibs.stock().create("spread", 6).orThrow();
    dibs.stock().addLocation("spread", "north", 9).orThrow();
    dibs.stock().addLocation("spread", "south", 4).orThrow();
    dibs.stock().create("kit", 15, using(new Use("plain", 3), new Use("guide", 1))).orThrow();
    dibs.stock().createUntracked("box", using(new Use("spread", 2), new Use("plain", 1))).orThrow();
    dibs.pools().addUnits("seats", List.of("1", "2"), Settings.none().uses("plain", 2)).orThrow();
  }

  private static Settings using(Use... parts) {
    return Settings.none().uses(List.of(parts));
  }

  private <T> T oneOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private Settings settings() {
    Instant time = Instant.now().plus(Duration.ofDays(random.nextBoolean() ? 1 : -1));
    Settings none = Settings.none();
    return switch (random.nextInt(10)) {
      case 0 -> none.safetyStock(random.nextInt(4));
      case 1 -> none.backorderLimit(random.nextInt(4));
      case 2 -> none.paused(true);
      case 3 -> none.opensAt(time);
      case 4 -> none.closesAt(time);
      case 5 -> none.perBuyerLimit(random.nextInt(4));
      default ->
          none.paused(false)
              .clear(Settings.Name.OPENS_AT)
              .clear(Settings.Name.CLOSES_AT)
              .clear(Settings.Name.PER_BUYER_LIMIT);
    };
  }

  private Action<?> action(int step) {
    String id = "o" + step;
    String earlier = "o" + Math.max(0, step - random.nextInt(12));
    String sku = oneOf(SKUS);
    String place = oneOf(PLACES);
    NewOrder order = NewOrder.withId(id).buyer(id).line(sku, 1 + random.nextInt(3));
    LocationSettings local =
        new LocationSettings(null, random.nextLong(3), random.nextLong(3), random.nextInt(4) == 0);
    return switch (random.nextInt(22)) {
      case 0, 1 -> Actions.orders().place(order.holdFor(Duration.ofHours(1)));
      case 2 -> Actions.orders().place(NewOrder.withId(id).anyOf("seats", 1));
      case 3 -> Actions.orders().confirm(earlier);
      case 4 -> Actions.orders().cancel(earlier);
      case 5 -> Actions.orders().idempotencyKey(id).ship(earlier);
      case 6 -> Actions.orders().idempotencyKey(id).refund(earlier);
      case 7 -> Actions.stock().count(sku, Count.overwrite(random.nextInt(90)));
      case 8, 9 -> Actions.stock().update(sku, settings());
      case 10 -> Actions.stock().updateLocation("spread", place, local);
      case 11 -> Actions.stock().idempotencyKey(id).transfer("spread", place, oneOf(PLACES), 2);
      case 12, 13 ->
          Actions.stock().idempotencyKey(id).adjustAt("spread", place, random.nextInt(-3, 9), null);
      case 14 -> Actions.orders().amend(earlier, order.lines());
      case 15 -> Actions.orders().idempotencyKey(id).exchange(earlier, List.of(), order.lines());
      case 16 -> Actions.orders().idempotencyKey(id).unship(earlier);
      default -> Actions.orders().place(order);
    };
  }

  private Outcome<?> run(Action<?> action) throws SQLException {
    if (random.nextInt(3) == 0) {
      return dibs.run(action);
    }
    try (Connection caller = schema.connect()) {
      caller.setAutoCommit(false);
      Outcome<?> outcome = dibs.in(caller).run(action);
      if (random.nextInt(5) == 0) {
        caller.rollback();
      } else {
        caller.commit();
      }
      return outcome;
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2})
  void theViewAndAMirrorThatGoesByEventsAloneAgreeWithTheApi(long seed) throws SQLException {
    random = new SplittableRandom(seed);
    fill();
    schema.sql("CREATE TABLE @.product AS SELECT sku, 0 AS stock FROM @.items");
    Mirroring mirror = new Mirroring(store.mirrored(schema.name + ".product", "sku", "stock"));
    Paging unread = Paging.first(1_000);
    int done = 0;
    int withNotes = 0;

    for (int step = 0; step < STEPS; step++) {
      done += run(action(step)).isDone() ? 1 : 0;
      if (random.nextInt(25) == 0) {
        dibs.sweep().orThrow();
      }
      EventPage page = dibs.events().read(unread).orThrow();
      unread = unread.after(page.next());
      mirror.receive(page.events());
      mirror.writeChanged();

      List<Item> items = dibs.stock().list(Paging.first(10)).orThrow().values();
      assertThat(
              schema.sql(
                  "SELECT a.*, stock FROM @.availability a JOIN @.product USING (sku) ORDER BY sku"))
          .as("step %d", step)
          .isEqualTo(items.stream().map(AvailabilityTest::row).toList());
      withNotes += schema.sql("SELECT FROM @.entries WHERE key LIKE 'mi%' LIMIT 1").size();
    }

    assertThat(done).isGreaterThan(STEPS / 3);
    assertThat(withNotes).isGreaterThan(STEPS / 10);
  }

  private static String row(Item item) {
    return "%s|%d|%d|%s|%2$d"
        .formatted(item.sku(), item.available(), item.onHand(), item.onSale() ? "t" : "f");
  }

  @Test
  void aReaderNeedsTheRightToTheViewAndNoOther() throws SQLException {
    fill();
    String reader = "reader_of_" + schema.name;
    try (Connection caller = schema.connect()) {
      caller.setAutoCommit(false);
      dibs.in(caller).orders().place(NewOrder.withId("o").line("plain", 10)).orThrow();
      String query =
          """
          CREATE ROLE %1$s; GRANT USAGE ON SCHEMA @ TO %1$s; GRANT SELECT ON @.availability TO %1$s;
          SET LOCAL ROLE %1$s; SELECT available FROM @.availability WHERE sku = 'kit' AND on_sale"""
              .formatted(reader);

      long kits = Sql.one(caller, new Schema(schema.name).sql(query), row -> row.getLong(1));

      assertThat(kits).isEqualTo(10);
      caller.rollback();
    }
  }

  @Test
  void oneIdOrSkuIsFoundWithoutAScan() {
    dibs.stock().create("plain", 1).orThrow();
    dibs.orders().place(NewOrder.withId("wanted").line("plain", 1)).orThrow();
    schema.sql(
        """
        INSERT INTO @.entries SELECT stamp, due, 'o' || n, tag, body
        FROM @.entries, generate_series(1, 3000) n WHERE key = 'owanted';
        INSERT INTO @.items SELECT (jsonb_populate_record(i, jsonb_build_object('sku', n))).*
        FROM @.items i, generate_series(1, 3000) n;
        ANALYZE @.entries, @.items""");

    assertFoundByIndex(
        "SELECT * FROM @.orders WHERE key = 'o' || 'wanted'",
        "SELECT * FROM @.order_lines WHERE key = 'o' || 'wanted'",
        "SELECT * FROM @.availability WHERE sku = 'plain'");

    schema.sql("CREATE INDEX ON @.entries (substr(key, 2)) WHERE key >= 'o' AND key < 'p'");
    assertFoundByIndex(
        "SELECT * FROM @.orders WHERE id = 'wanted'",
        "SELECT * FROM @.order_lines WHERE order_id = 'wanted'");
  }

  private void assertFoundByIndex(String... lookUps) {
    for (String lookUp : lookUps) {
      assertThat(schema.sql(lookUp)).hasSize(1);
      assertThat(String.join("\n", schema.sql("EXPLAIN ANALYZE " + lookUp)))
          .contains("Index Cond")
          .doesNotContain("Seq Scan", "Rows Removed", "JIT");
    }
  }
}
