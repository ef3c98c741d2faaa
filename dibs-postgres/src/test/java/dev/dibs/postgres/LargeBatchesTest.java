package dev.dibs.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Code;
import dev.dibs.Dibs;
import dev.dibs.NewOrder;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Large batches overlap and build on each other. No order may outlive a batch that fails. */
class LargeBatchesTest {
  private static final int STOCK = 6_000;
  private static final int BUYERS = 9_000;
  private static final int IN_FLIGHT = 600;

  @AutoClose private final ScratchSchema schema = new ScratchSchema();
  private final AtomicInteger next = new AtomicInteger();
  private final Set<String> winners = ConcurrentHashMap.newKeySet();
  private final Set<String> losers = ConcurrentHashMap.newKeySet();

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void onlyTheWinnersOrdersAreStored(int instanceCount) {
    List<Dibs> instances =
        Stream.generate(
                () -> Dibs.builder(schema.store().build()).timeout(Duration.ofMinutes(1)).build())
            .limit(instanceCount)
            .toList();
    try {
      instances.get(0).stock().create("sneaker", STOCK).orThrow();

      CompletableFuture.allOf(
              IntStream.range(0, IN_FLIGHT)
                  .mapToObj(lane -> keepBuying(instances.get(lane % instanceCount)))
                  .toArray(CompletableFuture[]::new))
          .join();

      assertThat(winners).hasSize(STOCK);
      assertThat(losers).isNotEmpty().noneMatch(winners::contains);
      assertThat(Set.copyOf(schema.sql("SELECT id FROM @.orders"))).isEqualTo(winners);
      assertThat(instances.get(0).audit().orThrow().problems()).isEmpty();
    } finally {
      instances.forEach(Dibs::close);
    }
  }

  private CompletableFuture<Void> keepBuying(Dibs dibs) {
    int buyer = next.getAndIncrement();
    if (buyer >= BUYERS) {
      return CompletableFuture.completedFuture(null);
    }
    // One late repeat fails a batch that others have built on, and the sell-out fails a shift.
    String id = "o" + (buyer == BUYERS - 100 || buyer == STOCK - 1_000 ? 7 : buyer);
    return dibs.async()
        .orders()
        .place(NewOrder.withId(id).line("sneaker", 1))
        .thenCompose(
            outcome -> {
              assertThat(outcome.code()).isIn(Code.DONE, Code.OUT_OF_STOCK);
              (outcome.isDone() ? winners : losers).add(id);
              return keepBuying(dibs);
            });
  }
}
