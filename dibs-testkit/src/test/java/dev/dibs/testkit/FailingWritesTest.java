package dev.dibs.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Dibs;
import dev.dibs.Item;
import dev.dibs.Outcome;
import dev.dibs.store.StoreException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A store that can be read but takes no commits, as on a full disk. */
class FailingWritesTest {
  private final HookedStore store = new HookedStore(new MemoryStore());

  @Test
  void readsAreAnsweredWhileWritesWaitForTheStore() throws InterruptedException {
    try (Dibs dibs = Dibs.builder(store).backgroundSweeps(false).build()) {
      dibs.stock().create("sku", 3).orThrow();
      CountDownLatch refusals = new CountDownLatch(10);
      store.beforeSend =
          commit -> {
            refusals.countDown();
            throw new StoreException(StoreException.Problem.UNAVAILABLE, "the disk is full");
          };
      List<CompletableFuture<Outcome<Item>>> writes =
          IntStream.range(0, 20).mapToObj(i -> dibs.async().stock().create("s" + i, 1)).toList();
      refusals.await();

      for (int i = 0; i < 20; i++) {
        assertThat(dibs.stock().get("sku").orThrow().onHand()).isEqualTo(3);
        assertThat(dibs.stock().get("s" + i).isDone()).isFalse();
      }

      assertThat(writes).noneMatch(CompletableFuture::isDone);
      store.beforeSend = commit -> {};
      assertThat(writes).allMatch(write -> write.join().isDone());
    }
  }
}
