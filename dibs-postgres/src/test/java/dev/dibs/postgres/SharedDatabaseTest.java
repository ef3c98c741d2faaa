package dev.dibs.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Code;
import dev.dibs.Dibs;
import dev.dibs.Event;
import dev.dibs.EventPage;
import dev.dibs.Failed;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import dev.dibs.Outcome;
import dev.dibs.Paging;
import dev.dibs.Subscription;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Several instances on one database, by the database's own clock. */
class SharedDatabaseTest {
  @AutoClose private final ScratchSchema schema = new ScratchSchema();

  private Dibs.Builder instance() {
    return Dibs.builder(schema.store().build());
  }

  private static NewOrder purchase(String id, String sku) {
    return NewOrder.withId(id).line(sku, 1);
  }

  @Test
  void instancesOnAllStrategiesSellEachUnitOnce() {
    List<Dibs> instances =
        Stream.of(Strategy.values())
            .map(
                strategy ->
                    Dibs.builder(schema.store().strategy(strategy).build())
                        .timeout(Duration.ofMinutes(1))
                        .build())
            .toList();
    try {
      Dibs first = instances.get(0);
      first.stock().create("sneaker", 1_000).orThrow();
      // Each order goes to two instances.
      List<CompletableFuture<Outcome<Order>>> calls =
          IntStream.range(0, 4_000)
              .mapToObj(
                  i ->
                      instances
                          .get(i % instances.size())
                          .async()
                          .orders()
                          .place(purchase("o" + i / 2, "sneaker")))
              .toList();

      List<Outcome<Order>> outcomes = calls.stream().map(CompletableFuture::join).toList();

      assertThat(outcomes).extracting(Outcome::code).containsOnly(Code.DONE, Code.OUT_OF_STOCK);
      assertThat(
              outcomes.stream()
                  .filter(Outcome::isDone)
                  .collect(Collectors.groupingBy(won -> won.orThrow().id(), Collectors.counting()))
                  .values())
          .hasSize(1_000)
          .containsOnly(2L);
      assertThat(first.stock().get("sneaker").orThrow().sold()).isEqualTo(1_000);
      assertThat(first.audit().orThrow().problems()).isEmpty();
    } finally {
      instances.forEach(Dibs::close);
    }
  }

  @Test
  void aLoneCallerIsAnsweredInTimeWhileTheServerHangs() throws SQLException {
    try (Dibs dibs = instance().timeout(Duration.ofSeconds(1)).backgroundSweeps(false).build();
        Connection rival = schema.connect()) {
      dibs.stock().create("a", 5).orThrow();
      rival.setAutoCommit(false);
      try (Statement statement = rival.createStatement()) {
        statement.execute("LOCK TABLE " + schema.name + ".items");
      }
      long start = System.nanoTime();

      assertThat(dibs.stock().get("a")).isInstanceOf(Failed.class);
      assertThat(dibs.stock().list(Paging.first())).isInstanceOf(Failed.class);

      // The socket's own timeout is 15 seconds.
      assertThat(Duration.ofNanos(System.nanoTime() - start)).isLessThan(Duration.ofSeconds(10));
      rival.rollback();
      assertThat(dibs.stock().get("a").orThrow().onHand()).isEqualTo(5);
    }
  }

  @Test
  void theFeedWaitsForNoLateCommitterAndSkipsNone() throws SQLException {
    try (Dibs dibs = instance().build();
        Connection late = schema.connect();
        Connection rolledBack = schema.connect()) {
      Stream.of("a", "b", "c").forEach(sku -> dibs.stock().create(sku, 5).orThrow());
      Paging start = Paging.first().after(dibs.events().latestCursor().orThrow());
      late.setAutoCommit(false);
      rolledBack.setAutoCommit(false);
      dibs.in(late).orders().place(purchase("late", "a")).orThrow();
      dibs.in(rolledBack).orders().place(purchase("rolled back", "b")).orThrow();
      dibs.orders().place(purchase("prompt", "c")).orThrow();

      EventPage first = dibs.events().read(start).orThrow();
      late.commit();
      rolledBack.rollback();
      EventPage second = dibs.events().read(start.after(first.next())).orThrow();

      assertThat(first.events()).extracting(Event::subject).containsExactly("prompt");
      assertThat(second.events()).extracting(Event::subject).containsExactly("late");
    }
  }

  @Test
  void aFastInstanceClockEndsNoHoldAndNoLease() {
    try (Dibs dibs = instance().build();
        Dibs fast =
            instance().clock(Clock.offset(Clock.systemUTC(), Duration.ofMinutes(5))).build()) {
      Duration twoMinutes = Duration.ofMinutes(2);
      dibs.stock().create("sneaker", 1).orThrow();
      dibs.orders().place(purchase("cart", "sneaker").holdFor(twoMinutes)).orThrow();
      dibs.leases().acquire("job", "first", twoMinutes).orThrow();

      assertThat(fast.sweep().orThrow()).isZero();
      assertThat(fast.leases().acquire("job", "thief", twoMinutes).code())
          .isEqualTo(Code.LEASE_HELD);
      assertThat(fast.orders().place(purchase("rival", "sneaker")).code())
          .isEqualTo(Code.OUT_OF_STOCK);
      assertThat(fast.orders().confirm("cart").isDone()).isTrue();
    }
  }

  @Test
  void aHoldExpiresByItselfAfterItsInstanceHasGone() throws Exception {
    CompletableFuture<Event> expired = new CompletableFuture<>();
    try (Dibs survivor = instance().build();
        Subscription subscription =
            survivor
                .events()
                .subscribe(
                    null,
                    event -> {
                      if (event.cause() == Event.Cause.EXPIRY) {
                        expired.complete(event);
                      }
                    })) {
      Order hold;
      try (Dibs gone = instance().backgroundSweeps(false).build()) {
        gone.stock().create("sneaker", 1).orThrow();
        hold =
            gone.orders()
                .place(purchase("cart", "sneaker").holdFor(Duration.ofMillis(300)))
                .orThrow();
      }

      assertThat(expired.get(30, TimeUnit.SECONDS).at()).isAfterOrEqualTo(hold.expiresAt());
      assertThat(survivor.stock().get("sneaker").orThrow().available()).isOne();
      assertThat(subscription.ended()).isNotDone();
    }
  }
}
