package dev.dibs.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Code;
import dev.dibs.Dibs;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import org.junit.jupiter.api.Test;

/** The most locations that an item may have. */
class ManyLocationsTest {
  @Test
  void anItemHasAThousandAndOneOrderCanEmptyThemAll() {
    try (Dibs dibs = Dibs.builder(new MemoryStore()).build()) {
      dibs.stock().create("a", 0).orThrow();
      for (int n = 0; n < 1_000; n++) {
        dibs.stock().addLocation("a", "shop" + n, 1).orThrow();
      }
      assertThat(dibs.stock().addLocation("a", "more", 1).code()).isEqualTo(Code.TOO_LARGE);

      Order order = dibs.orders().place(NewOrder.withId("all").line("a", 1_000)).orThrow();
      assertThat(((Order.ItemPart) order.lines().get(0)).from()).hasSize(1_000);
      dibs.orders().idempotencyKey("parcels").ship("all").orThrow();
      assertThat(dibs.stock().get("a").orThrow().locations())
          .hasSize(1_000)
          .allMatch(at -> at.onHand() == 0);
      assertThat(dibs.audit().orThrow().problems()).isEmpty();
    }
  }
}
