package dev.dibs.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Code;
import dev.dibs.Count;
import dev.dibs.Dibs;
import dev.dibs.Item;
import dev.dibs.NewOrder;
import dev.dibs.Outcome;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Counts by time, while the clock is now and then far ahead. */
class CountClockTest {
  private static final Duration ERROR = Duration.ofDays(400);
  private static final Duration STEP = Duration.ofSeconds(10);
  private static final long PLENTY = 1_000_000;

  private record Moment(Instant time, long moved) {}

  private final ManualClock clock = new ManualClock();
  private final HookedStore store = new HookedStore(new MemoryStore());
  private final Dibs dibs = Dibs.builder(store).clock(clock).backgroundSweeps(false).build();
  private int ids;

  @AfterEach
  void close() {
    dibs.close();
  }

  private void sell(String sku) {
    dibs.orders().place(NewOrder.withId("o" + ids++).line(sku, 1)).orThrow();
  }

  private void adjust(String sku, long delta) {
    dibs.stock().idempotencyKey("k" + ids++).adjust(sku, delta).orThrow();
  }

  @Test
  void aCountIsRightOrRefusedAndIsRefusedOnlyWithCause() {
    int accepted = 0;
    for (int seed = 0; seed < 100; seed++) {
      accepted += acceptedInRun(seed);
    }
    assertThat(accepted).isGreaterThan(300);
  }

  private int acceptedInRun(int seed) {
    Random dice = new Random(seed);
    String sku = "item" + seed;
    dibs.stock().create(sku, PLENTY).orThrow();
    List<Moment> moments = new ArrayList<>();
    long moved = 0;
    int accepted = 0;
    int counted = -1;
    // Counts from before this moment may be refused: the shelf first moved after an error then.
    int doubtful = -1;
    boolean erred = false;
    for (int step = 0; step < 60; step++) {
      clock.advance(STEP);
      moments.add(new Moment(clock.instant(), moved));
      clock.advance(STEP);
      int kind = dice.nextInt(4);
      if (kind == 0) {
        int taken = Math.max(0, step - dice.nextInt(8));
        Moment then = moments.get(taken);
        Outcome<Item> outcome = dibs.stock().count(sku, Count.asOf(PLENTY + step, then.time()));
        if (outcome.code() == Code.STALE_COUNT) {
          assertThat(erred || taken <= Math.max(counted, doubtful)).as("seed %d", seed).isTrue();
          continue;
        }
        assertThat(taken).as("seed %d", seed).isGreaterThan(counted);
        assertThat(outcome.orThrow().onHand())
            .as("seed %d", seed)
            .isEqualTo(PLENTY + step + moved - then.moved());
        counted = taken;
        accepted++;
      }
      Duration error = kind != 0 && dice.nextInt(12) == 0 ? ERROR : Duration.ZERO;
      clock.advance(error);
      if (kind == 1) {
        sell(sku);
      } else if (kind > 1) {
        long delta = dice.nextBoolean() ? 1 + dice.nextInt(100) : -1 - dice.nextInt(100);
        adjust(sku, delta);
        moved += delta;
      }
      clock.advance(error.negated());
      if (!error.isZero()) {
        erred = true;
      } else if (erred && kind != 1) {
        erred = false;
        doubtful = step;
      }
    }
    return accepted;
  }

  @Test
  void aBusyItemsCountReadsLittleOfItsHistory() {
    dibs.stock().create("hot", PLENTY).orThrow();
    clock.advance(ERROR);
    sell("hot");
    clock.advance(ERROR.negated());
    List<Instant> times = new ArrayList<>();
    for (int i = 0; i < 2_000; i++) {
      adjust("hot", -1);
      times.add(clock.instant());
      clock.advance(STEP);
      sell("hot");
    }

    Item counted = dibs.stock().count("hot", Count.asOf(5_000, times.get(699))).orThrow();
    assertThat(counted.onHand()).isEqualTo(5_000 - 1_300);
    assertThat(store.scanned).hasSizeBetween(1, 13);

    store.scanned.clear();
    Instant sinceTheLastMove = clock.instant();
    clock.advance(STEP);
    sell("hot");
    dibs.stock().count("hot", Count.asOf(5_000, sinceTheLastMove)).orThrow();
    assertThat(store.scanned).isEmpty();
  }
}
