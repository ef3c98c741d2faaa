package dev.dibs.postgres.joined;

import static dev.dibs.postgres.joined.Application.HOLD;
import static dev.dibs.postgres.joined.Application.order;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Action;
import dev.dibs.Actions;
import dev.dibs.NewOrder;
import dev.dibs.Observer;
import dev.dibs.Outcome;
import dev.dibs.postgres.joined.Application.Tx;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A transaction that sits on a key delays the expiry of what needs that key, and nothing else. */
class BusyKeyExpiryTest {
  /** So long that no chore makes room for others by timing out. */
  private static final Duration TIMEOUT = Duration.ofMinutes(10);

  private final AtomicInteger scansFromTheOldest = new AtomicInteger();

  private Application stocked(boolean sweeping) {
    Observer observer =
        new Observer() {
          @Override
          public void swept(Duration lag) {
            scansFromTheOldest.incrementAndGet();
          }
        };
    var app =
        new Application(
            dibs -> dibs.timeout(TIMEOUT).backgroundSweeps(sweeping).observer(observer));
    List.of("a", "b", "c").forEach(sku -> app.dibs.stock().create(sku, 100_000).orThrow());
    return app;
  }

  private static void hold(Application app, int holds, IntFunction<NewOrder> orders) {
    for (int from = 0; from < holds; from += 1_000) {
      List<Action<?>> batch =
          IntStream.range(from, Math.min(holds, from + 1_000))
              .<Action<?>>mapToObj(n -> Actions.orders().place(orders.apply(n).holdFor(HOLD)))
              .toList();
      assertThat(app.dibs.batch(batch)).allMatch(Outcome::isDone);
    }
    app.clock.advance(Duration.ofSeconds(1));
  }

  private static void await(String what, BooleanSupplier condition) throws InterruptedException {
    long deadline = System.nanoTime() + Duration.ofMinutes(2).toNanos();
    while (!condition.getAsBoolean()) {
      assertThat(deadline - System.nanoTime()).as("time left until %s", what).isPositive();
      Thread.sleep(10);
    }
  }

  @Test
  void holdsOfOtherItemsComeBackHoweverManyWaitForTheBusyOne() throws Exception {
    try (Application app = stocked(true)) {
      hold(app, 12_000, n -> n % 100 == 0 ? order("a" + n, "a").line("c", 1) : order("a" + n, "a"));
      hold(app, 1, n -> order("first", "b"));
      try (Tx sitter = app.begin()) {
        sitter.dibs.stock().idempotencyKey("delivery").adjust("a", 1).orThrow();
        app.clock.advance(HOLD);
        await("b is back", () -> app.item("b").held() == 0);

        long start = System.nanoTime();
        scansFromTheOldest.set(0);
        for (String id : List.of("c1", "c2", "c3", "c4")) {
          hold(app, 1, n -> order(id, "c"));
          app.clock.advance(HOLD);
          await("c is back but for the carts with a", () -> app.item("c").held() == 120);
        }
        long pagesAllowed = Duration.ofNanos(System.nanoTime() - start).toSeconds();
        assertThat(scansFromTheOldest.get()).isLessThanOrEqualTo(2 + (int) pagesAllowed / 12);
        assertThat(app.dibs.queueDepth()).isLessThan(1_000);
        assertThat(app.item("a").held()).isEqualTo(12_000);
        sitter.commit();
      }
      await("a is back", () -> app.item("a").held() == 0);
      assertThat(app.item("c").held()).isZero();
      app.assertConsistent();
    }
  }

  @Test
  void anItemThatComesFreeDoesNotWaitForAnotherThatStaysBusy() throws Exception {
    try (Application app = stocked(true)) {
      hold(app, 1_500, n -> order("o" + n, n % 2 == 0 ? "a" : "b"));
      hold(app, 1, n -> order("both", "a").line("b", 1));
      hold(app, 1, n -> order("last", "c"));
      try (Tx stays = app.begin()) {
        stays.dibs.stock().idempotencyKey("k1").adjust("a", 1).orThrow();
        try (Tx leaves = app.begin()) {
          leaves.dibs.stock().idempotencyKey("k2").adjust("b", 1).orThrow();
          app.clock.advance(HOLD);
          await("c is back", () -> app.item("c").held() == 0);
        }
        await("b is back but for the cart with a", () -> app.item("b").held() == 1);
      }
    }
  }

  @Test
  void aHoldThatIsCommittedAfterTheSweepHasPassedItsDeadlineIsFound() throws Exception {
    try (Application app = stocked(true);
        Tx sitter = app.begin();
        Tx slow = app.begin()) {
      slow.dibs.orders().place(order("slow", "b").holdFor(HOLD)).orThrow();
      app.clock.advance(Duration.ofSeconds(1));
      hold(app, 10, n -> order("a" + n, "a"));
      hold(app, 1, n -> order("last", "c"));
      sitter.dibs.stock().idempotencyKey("delivery").adjust("a", 1).orThrow();
      app.clock.advance(HOLD);
      await("c is back", () -> app.item("c").held() == 0);

      slow.commit();
      await(
          "the late hold has expired",
          () -> app.eventTypes().stream().filter("order.expired"::equals).count() == 2);
    }
  }

  @Test
  void aSweepByHandDoesTheRestBeforeItWaits() throws Exception {
    try (Application app = stocked(false)) {
      hold(app, 10, n -> order("a" + n, "a"));
      hold(app, 1, n -> order("last", "b"));
      try (Tx sitter = app.begin()) {
        sitter.dibs.stock().idempotencyKey("delivery").adjust("a", 1).orThrow();
        app.clock.advance(HOLD);
        var sweep = app.later(() -> app.dibs.sweep().orThrow());
        await("b is back", () -> app.item("b").held() == 0);
        assertThat(sweep.isDone()).isFalse();
        sitter.commit();
        assertThat(sweep.get()).isEqualTo(11);
      }
    }
  }
}
