package dev.dibs.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.BookingCalendar;
import dev.dibs.Code;
import dev.dibs.Dibs;
import dev.dibs.Event;
import dev.dibs.HistoryEntry;
import dev.dibs.Item;
import dev.dibs.Location;
import dev.dibs.NewOrder;
import dev.dibs.Observer;
import dev.dibs.Outcome;
import dev.dibs.Paging;
import dev.dibs.Settings;
import dev.dibs.Span;
import dev.dibs.testkit.ManualClock;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Two instances take turns, so each one's cache is always out of date. */
class CommutingTest {
  private static final Duration HOLD = Duration.ofMinutes(1);

  private final ManualClock clock = new ManualClock();
  private final AtomicInteger retries = new AtomicInteger();
  @AutoClose private final ScratchSchema schema = new ScratchSchema();
  @AutoClose private final Dibs one = start();
  @AutoClose private final Dibs other = start();

  private Dibs start() {
    return Dibs.builder(schema.store().useInstanceClock().build())
        .clock(clock)
        .backgroundSweeps(false)
        .observer(
            new Observer() {
              @Override
              public void retried(String cause, int steps) {
                retries.incrementAndGet();
              }
            })
        .build();
  }

  private Dibs turn(int n) {
    return n % 2 == 0 ? one : other;
  }

  private Outcome<?> buy(int n) {
    return turn(n).orders().place(NewOrder.withId("o" + n).line("a", 1));
  }

  @Test
  void salesAtLocationsClashOnlyOverALastUnit() {
    one.stock().create("a", 0).orThrow();
    for (int n = 0; n < 5; n++) {
      one.stock().addLocation("a", "place" + n, 30).orThrow();
    }
    for (int n = 0; n < 10; n++) {
      buy(n).orThrow();
      turn(n + 1).orders().place(NewOrder.withId("h" + n).line("a", 1).holdFor(HOLD)).orThrow();
    }
    for (int n = 0; n < 10; n++) {
      (n < 5 ? turn(n).orders().confirm("h" + n) : turn(n).orders().cancel("h" + n)).orThrow();
    }
    assertThat(retries).hasValue(0);

    IntStream.range(10, 40).forEach(n -> buy(n).orThrow());
    assertThat(retries).hasValueBetween(1, 3);
    assertThat(other.stock().get("a").orThrow().locations())
        .extracting(Location::committed)
        .containsExactly(30L, 15L, 0L, 0L, 0L);
    assertThat(one.audit().orThrow().problems()).isEmpty();
  }

  @Test
  void salesHoldsConfirmationsAndExpiriesNeverClash() {
    one.stock().create("a", 1_000).orThrow();
    for (int n = 0; n < 20; n++) {
      buy(n).orThrow();
      turn(n + 1).orders().place(NewOrder.withId("h" + n).line("a", 2).holdFor(HOLD)).orThrow();
      clock.advance(Duration.ofMillis(1));
    }
    for (int n = 0; n < 10; n++) {
      turn(n).orders().confirm("h" + n).orThrow();
      turn(n).orders().cancel("h" + (n + 10)).orThrow();
    }
    one.orders().place(NewOrder.withId("left").line("a", 5).holdFor(HOLD)).orThrow();
    clock.advance(HOLD);
    other.sweep().orThrow();

    assertThat(retries).hasValue(0);
    assertThat(one.stock().get("a").orThrow())
        .extracting(Item::held, Item::sold, Item::available)
        .containsExactly(0L, 40L, 960L);
    assertThat(one.stock().history("a", Paging.first(100)).orThrow().values())
        .extracting(HistoryEntry::version)
        .containsExactlyElementsOf(LongStream.rangeClosed(1, 63).boxed().toList());
    assertThat(one.audit().orThrow().problems()).isEmpty();
  }

  @Test
  void aSaleThatQueuesTooLongForItsTurnGoesOnToTheItem() throws SQLException {
    one.stock().create("a", 100).orThrow();
    try (Connection ahead = schema.connect();
        Statement statement = ahead.createStatement()) {
      ahead.setAutoCommit(false);
      statement.execute("SET LOCAL search_path = " + schema.name + "; SELECT take_turn('ia')");

      buy(0).orThrow();
      ahead.rollback();
    }

    assertThat(retries).hasValue(0);
  }

  @Test
  void eachThresholdIsAnnouncedOnceWithItsExactFigures() {
    one.stock().create("a", 9, Settings.none().lowStockAt(4).safetyStock(1)).orThrow();

    assertThat(IntStream.range(0, 10).mapToObj(n -> buy(n).code()).toList())
        .endsWith(Code.DONE, Code.OUT_OF_STOCK, Code.OUT_OF_STOCK);

    List<Event> events = one.events().read(Paging.first(100)).orThrow().events();
    assertThat(events.subList(1, events.size()))
        .filteredOn(event -> event.type().startsWith("item."))
        .map(event -> event.type() + " " + event.version() + " " + event.data().get("available"))
        .containsExactly("item.low_stock 5 4", "item.sold_out 9 0");
  }

  @Test
  void aReleaseHeedsANoteThatSoldTheLastUnitAtARival() throws SQLException {
    one.stock().create("a", 5).orThrow();
    one.orders().place(NewOrder.withId("cart").line("a", 1).holdFor(HOLD)).orThrow();
    try (Connection connection = schema.connect()) {
      connection.setAutoCommit(false);
      other.in(connection).orders().place(NewOrder.withId("rest").line("a", 4)).orThrow();
      connection.commit();
    }

    one.orders().cancel("cart").orThrow();

    assertThat(one.events().read(Paging.first(100)).orThrow().events())
        .extracting(Event::type)
        .containsSubsequence("item.sold_out", "item.back_in_stock");
  }

  @Test
  void aSaleHeedsWhatARivalDidToTheSettingsOrTheItem() {
    one.stock().create("a", 100).orThrow();
    other.stock().update("a", Settings.none().paused(true)).orThrow();
    assertThat(buy(0).code()).isEqualTo(Code.NOT_ON_SALE);

    one.stock().update("a", Settings.none().paused(false)).orThrow();
    other.stock().delete("a").orThrow();
    other.stock().create("a", 100).orThrow();
    buy(2).orThrow();

    assertThat(one.audit().orThrow().problems()).isEmpty();
  }

  @Test
  void aCallThatQuotesTheTotalsDoesNotBuildOnWhatASaleOnlyAssumed() {
    one.stock().create("a", 100).orThrow();
    buy(1).orThrow();
    buy(2).orThrow();

    assertThat(one.stock().idempotencyKey("k").adjust("a", 1).orThrow().available()).isEqualTo(99);
  }

  @Test
  void instancesSoonTakeTurnsOverTheSameNights() {
    one.calendars().create("rooms", 100, BookingCalendar.By.DAY, Settings.none()).orThrow();
    Span nights = Span.of(LocalDate.of(2030, 1, 1), LocalDate.of(2030, 1, 4));

    for (int n = 0; n < 100; n++) {
      turn(n).orders().place(NewOrder.withId("o" + n).book("rooms", nights, 1)).orThrow();
    }

    assertThat(retries).hasValueLessThan(10);
    assertThat(one.audit().orThrow().problems()).isEmpty();
  }

  @Test
  void instancesSoonPickFromDifferentPartsOfAPool() {
    one.pools().addUnits("p", IntStream.range(0, 20_000).mapToObj(n -> "u" + n).toList()).orThrow();

    for (int n = 0; n < 100; n++) {
      turn(n).orders().place(NewOrder.withId("o" + n).anyOf("p", 1)).orThrow();
    }

    assertThat(retries).hasValueLessThan(10);
    assertThat(other.pools().get("p").orThrow().available()).isEqualTo(19_900);
    assertThat(one.audit().orThrow().problems()).isEmpty();
  }
}
