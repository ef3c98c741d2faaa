package dev.dibs.testkit;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Dibs;
import dev.dibs.Done;
import dev.dibs.Line;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import dev.dibs.Outcome;
import dev.dibs.internal.orders.OrderState;
import dev.dibs.store.Key;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** An order that has changed its lines keeps a hash of its request, which no release may change. */
class OrderFingerprintsTest {
  private static final NewOrder CART =
      NewOrder.withId("o").line("shoe", 2).holdFor(Duration.ofMinutes(10));

  @Test
  void aPlainHold() {
    assertStoredAs("q5pyKy9fffth+fHwr6EI5Z5I", CART);
  }

  @Test
  void aHoldLongerThanTheDefaultCap() {
    assertStoredAs("rYcTlas84+PS0hqBLWhVXumg", CART.holdFor(Duration.ofDays(2)));
  }

  @Test
  void aHoldWithABuyerACapAndEveryKindOfLine() {
    assertStoredAs(
        "tiC/AJ6wqyJ9NoV0aGz2fSL0",
        CART.buyer("cafe\u0301")
            .unit("row", "2B")
            .anyOf("row", 1)
            .unit("row", "1A")
            .line("shoe", 1)
            .holdAtMost(Duration.ofHours(1)));
  }

  private static void assertStoredAs(String fingerprint, NewOrder cart) {
    MemoryStore store = new MemoryStore();
    try (Dibs dibs = Dibs.builder(store).clock(new ManualClock()).build()) {
      dibs.stock().create("shoe", 10).orThrow();
      dibs.pools().addUnits("row", List.of("1A", "2B", "3C")).orThrow();
      dibs.orders().place(cart).orThrow();
      dibs.orders().amend("o", List.of(Line.item("shoe", 1))).orThrow();

      Key key = OrderState.key("o");
      OrderState stored = (OrderState) requireNonNull(store.load(List.of(key)).get(key)).value();
      assertThat(stored.fingerprint()).isEqualTo(fingerprint);
      Outcome<Order> again = dibs.orders().place(cart);
      assertThat(again instanceof Done<Order> done && done.replayed()).as("%s", again).isTrue();
    }
  }
}
