package dev.dibs.server.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The server has a heap of 512 MB. Rates are compared only at full size, on a quiet machine. */
class OverloadIT extends Trial {
  private static final Duration PHASE = Duration.ofSeconds(size(2, 10));

  /** Several times as many as the queue has room for. */
  private static final int FLOODERS = size(32, 256);

  private final AtomicInteger batches = new AtomicInteger();
  private final LongAdder sold = new LongAdder();
  private final LongAdder shed = new LongAdder();

  /** Orders a second. */
  private record Rates(long offered, long sold) {}

  @Test
  void tenTimesTheLoadIsShedAndTheServerRecovers(@TempDir Path folder) {
    try (Fleet fleet =
        Fleet.toMeasure(
            "--store", folder.toString(), "--max-queued", String.valueOf(size(4_000, 32_768)))) {
      fleet.createItem(Tally.SKU, 1_000_000_000);
      int comfortable = size(2, 8);
      if (FULL) {
        offer(fleet, comfortable, Duration.ZERO); // Warms up.
      }
      Rates peak = offer(fleet, comfortable, Duration.ZERO);
      assertThat(shed.sum()).isZero();

      Duration tenfold =
          Duration.ofSeconds((long) FLOODERS * Flood.BATCH).dividedBy(10 * peak.sold());
      Rates flooded = offer(fleet, FLOODERS, tenfold);
      assertThat(shed.sumThenReset()).isPositive();
      assertThat(flooded.sold()).isPositive();

      Rates after = offer(fleet, comfortable, Duration.ZERO);
      report("Overload: peak %s, flooded %s, afterwards %s", peak, flooded, after);
      assertThat(shed.sum()).isZero();
      assertThat(fleet.get("/v1/items/" + Tally.SKU).required("sold").asLong())
          .isEqualTo(sold.sum());
      fleet.assertAuditAgrees();
      if (FULL) {
        assertThat(flooded.offered()).isGreaterThan(9 * peak.sold());
        assertThat(Math.min(flooded.sold(), after.sold())).isGreaterThan(peak.sold() * 8 / 10);
      }
    }
  }

  /** Has each client send a batch in every {@code interval}, and catch up when it is late. */
  private Rates offer(Fleet fleet, int clients, Duration interval) {
    long start = System.nanoTime();
    long soldBefore = sold.sum();
    long batchesBefore = batches.get();
    long end = start + PHASE.toNanos();
    onThreads(
            clients,
            client -> send(fleet, start + interval.toNanos() * client / clients, interval, end))
        .join();
    double seconds = (System.nanoTime() - start) / 1e9;
    return new Rates(
        (long) ((batches.get() - batchesBefore) * Flood.BATCH / seconds),
        (long) ((sold.sum() - soldBefore) / seconds));
  }

  private void send(Fleet fleet, long first, Duration interval, long end) {
    try (Flood flood = new Flood(fleet.url(0))) {
      for (long due = first;
          due - end < 0 && System.nanoTime() - end < 0;
          due += interval.toNanos()) {
        pause(Duration.ofNanos(due - System.nanoTime()));
        int taken = flood.send(batches.incrementAndGet());
        sold.add(taken);
        shed.add(Flood.BATCH - taken);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
