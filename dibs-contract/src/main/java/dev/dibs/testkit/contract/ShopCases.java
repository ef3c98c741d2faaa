package dev.dibs.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dibs.Code;
import dev.dibs.HistoryEntry;
import dev.dibs.Item;
import dev.dibs.Line;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import dev.dibs.OrderCalls;
import dev.dibs.Outcome;
import dev.dibs.Pool;
import dev.dibs.Reason;
import dev.dibs.Settings;
import java.time.Duration;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;

/** Shorthand for the subjects that sell things. */
abstract class ShopCases extends Cases {
  static final String SKU = "sneaker";
  static final String POOL = "seats";
  static final Duration HOLD = Duration.ofMinutes(10);

  /** Set by a case that breaks totals on purpose. */
  boolean damaged;

  private int keys;

  @AfterEach
  final void whateverHappenedTheAuditAgrees() {
    if (!damaged) {
      fixture.catchUp();
      assertThat(dibs.audit().orThrow().problems()).isEmpty();
    }
  }

  /** Returns an idempotency key that no other call has. */
  final String key() {
    return "key-" + keys++;
  }

  @CanIgnoreReturnValue
  final Item stock(long onHand) {
    return stock(onHand, Settings.none());
  }

  @CanIgnoreReturnValue
  final Item stock(long onHand, Settings settings) {
    return dibs.stock().create(SKU, onHand, settings).orThrow();
  }

  @CanIgnoreReturnValue
  final Pool seats(String... units) {
    return dibs.pools().addUnits(POOL, List.of(units)).orThrow();
  }

  final Item item() {
    return dibs.stock().get(SKU).orThrow();
  }

  final Order order(String id) {
    return dibs.orders().get(id).orThrow();
  }

  static NewOrder purchase(String id, long quantity) {
    return NewOrder.withId(id).line(SKU, quantity);
  }

  static NewOrder cart(String id, long quantity) {
    return purchase(id, quantity).holdFor(HOLD);
  }

  static List<Line> units(long quantity) {
    return List.of(Line.item(SKU, quantity));
  }

  /** Returns the names {@code prefix000}, {@code prefix001} and so on. */
  static List<String> names(String prefix, int count) {
    return IntStream.range(0, count).mapToObj(i -> prefix + "%03d".formatted(i)).toList();
  }

  final Outcome<Order> place(NewOrder order) {
    return dibs.orders().place(order);
  }

  @CanIgnoreReturnValue
  final Order buy(String id, long quantity) {
    return place(purchase(id, quantity)).orThrow();
  }

  @CanIgnoreReturnValue
  final Order hold(String id, long quantity) {
    return place(cart(id, quantity)).orThrow();
  }

  @CanIgnoreReturnValue
  final Item adjust(long delta) {
    return dibs.stock().idempotencyKey(key()).adjust(SKU, delta).orThrow();
  }

  /** The order calls, under a fresh idempotency key. */
  final OrderCalls<Outcome<Order>> once() {
    return dibs.orders().idempotencyKey(key());
  }

  final List<HistoryEntry> history() {
    return all(1_000, paging -> dibs.stock().history(SKU, paging));
  }

  /** Asserts the item's totals, and that its history adds up to them. */
  final void assertTotals(long onHand, long held, long committed, long sold, long available) {
    Item item = item();
    assertThat(List.of(item.onHand(), item.held(), item.committed(), item.sold(), item.available()))
        .as("onHand, held, committed, sold and available")
        .containsExactly(onHand, held, committed, sold, available);
    List<HistoryEntry> history = history();
    assertThat(
            Stream.<ToLongFunction<HistoryEntry>>of(
                    HistoryEntry::onHandDelta,
                    HistoryEntry::heldDelta,
                    HistoryEntry::committedDelta,
                    HistoryEntry::soldDelta)
                .map(delta -> history.stream().mapToLong(delta).sum()))
        .as("the sums of the history")
        .containsExactly(onHand, held, committed, sold);
    assertThat(history.get(history.size() - 1).version()).isEqualTo(item.version());
  }

  static void assertShort(Outcome<?> outcome, Reason.Shortage... lines) {
    assertThat(refused(Code.OUT_OF_STOCK, outcome))
        .isEqualTo(new Reason.OutOfStock(List.of(lines)));
  }

  static Reason.Shortage shortOf(String sku, long requested, long available) {
    return new Reason.Shortage(sku, null, requested, available);
  }
}
