package dev.dibs.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Actions;
import dev.dibs.Dibs;
import dev.dibs.Line;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import dev.dibs.Outcome;
import dev.dibs.Page;
import dev.dibs.Paging;
import dev.dibs.store.Range;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** An item's holds come from its history while it is quiet, and else from the deadline index. */
class HoldsListTest {
  private static final List<String> SKUS = List.of("a", "b", "c");

  private final ManualClock clock = new ManualClock();
  private final HookedStore store = new HookedStore(new MemoryStore());
  private final Random random = new Random(1);

  @AutoClose
  private final Dibs dibs = Dibs.builder(store).clock(clock).backgroundSweeps(false).build();

  @BeforeEach
  void stock() {
    SKUS.forEach(sku -> dibs.stock().create(sku, 1_000_000).orThrow());
  }

  @Test
  void aQuietItemsHoldsAreFoundWithoutLookingAtOthers() {
    for (int step = 0; step < 300; step++) {
      actAtRandom(step);
      store.scanned.clear();
      assertHoldsAreTheLiveOrders();
      assertThat(store.scanned).noneMatch(Range.Due.class::isInstance);
    }
  }

  @Test
  void aBusyItemsHoldsAreFoundToo() {
    IntStream.range(0, 100).forEach(this::actAtRandom);
    for (int batch = 0; batch < 5; batch++) {
      dibs.batch(
              IntStream.range(0, 1_000)
                  .mapToObj(
                      i -> Actions.stock().idempotencyKey("k" + random.nextLong()).adjust("a", 1))
                  .toList())
          .forEach(Outcome::orThrow);
    }
    store.scanned.clear();

    assertHoldsAreTheLiveOrders();
    assertThat(store.scanned).anyMatch(Range.Due.class::isInstance);
  }

  /** Many of these are refused, which is as good. */
  private void actAtRandom(int step) {
    String id = "o" + Math.max(0, step - random.nextInt(20));
    Duration hold = Duration.ofSeconds(1 + random.nextInt(60));
    clock.advance(Duration.ofSeconds(1));
    Outcome<?> unused =
        switch (random.nextInt(10)) {
          case 0, 1 -> dibs.orders().amend(id, someLines());
          case 2 -> dibs.orders().confirmOrRetake(id);
          case 3 -> dibs.orders().cancel(id);
          case 4 -> dibs.orders().extend(id, hold);
          case 5 -> dibs.sweep();
          default -> dibs.orders().place(new NewOrder("o" + step, null, someLines(), hold, null));
        };
  }

  private List<Line> someLines() {
    return random
        .ints(2, 0, SKUS.size())
        .mapToObj(i -> Line.item(SKUS.get(i), 1 + random.nextInt(3)))
        .toList();
  }

  private void assertHoldsAreTheLiveOrders() {
    List<Order> all = dibs.orders().list(Paging.first(1_000)).orThrow().values();
    for (String sku : SKUS) {
      List<Order> listed = new ArrayList<>();
      Paging paging = Paging.first(2);
      do {
        Page<Order> page = dibs.stock().holds(sku, paging).orThrow();
        listed.addAll(page.values());
        paging = paging.after(page.next());
      } while (paging.after() != null);

      assertThat(listed)
          .isEqualTo(
              all.stream()
                  .filter(order -> order.state() == Order.State.HELD)
                  .filter(
                      order ->
                          order.lines().stream()
                              .anyMatch(line -> ((Order.ItemPart) line).sku().equals(sku)))
                  .sorted(Comparator.comparing(Order::expiresAt).thenComparing(Order::id))
                  .toList());
    }
  }
}
