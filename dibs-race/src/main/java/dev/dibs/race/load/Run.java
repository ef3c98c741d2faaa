package dev.dibs.race.load;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongConsumer;
import java.util.function.LongFunction;
import org.HdrHistogram.AtomicHistogram;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * One closed loop: each lane sends its next checkout as soon as it has the answer to its last. It
 * shares the processors with what it measures, so a checkout costs it no lock, no hand-over to
 * another thread and one reading of the clock.
 */
final class Run {
  private static final long LONGEST_NANOS = Duration.ofHours(1).toNanos();
  private static final long PROGRESS_MILLIS = 200;
  private static final long DRAIN_SECONDS = 10;

  private final LongFunction<Checkout> checkouts;
  private final Load load;
  private final Histogram latency = new AtomicHistogram(1_000, LONGEST_NANOS, 3);
  private final AtomicLong buyersLeft;
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
  private final CountDownLatch running;
  private final WaitingLine line;
  private long start;

  /** {@code checkouts} gives the request of each buyer, numbered from zero. */
  Run(LongFunction<Checkout> checkouts, Load load) {
    this.checkouts = checkouts;
    this.load = load;
    this.buyersLeft = new AtomicLong(load.buyers());
    this.running = new CountDownLatch(load.inFlight());
    this.line = new WaitingLine(load.crowd() - load.inFlight());
  }

  Result on(Contender contender, LongConsumer progress) throws Exception {
    List<? extends Lane> lanes = contender.lanes(load.inFlight());
    Effort before = contender.effort();
    Phaser gate = new Phaser(1);
    List<Loop> loops = lanes.stream().map(lane -> loop(lane, gate)).toList();
    start = System.nanoTime();
    gate.arrive();
    loops.forEach(Loop::start);
    await(progress);
    return new Result(
        loops.stream().mapToLong(loop -> loop.bought).sum(),
        loops.stream().map(loop -> loop.answers).toList(),
        Duration.ofNanos(now()),
        latency.getValueAtPercentile(50) / 1e6,
        latency.getValueAtPercentile(99) / 1e6,
        contender.effort().since(before));
  }

  /** Nanoseconds since the start, when the whole crowd arrived. */
  private long now() {
    return System.nanoTime() - start;
  }

  private Loop loop(Lane lane, Phaser gate) {
    if (lane instanceof Lane.Async async) {
      return new AsyncLoop(async);
    }
    BlockingLoop loop = new BlockingLoop((Lane.Blocking) lane, gate);
    Thread thread = new Thread(loop, "buyer");
    thread.setDaemon(true);
    thread.start();
    return loop;
  }

  private void await(LongConsumer progress) throws InterruptedException, ExecutionException {
    try {
      while (!running.await(PROGRESS_MILLIS, MILLISECONDS) && failure.get() == null) {
        progress.accept(latency.getTotalCount());
      }
    } finally {
      // After a failure or an interrupt, let the lanes finish before their tables are removed.
      buyersLeft.set(0);
      running.await(DRAIN_SECONDS, SECONDS);
    }
    Throwable cause = failure.get();
    if (cause != null) {
      throw new ExecutionException("A checkout failed: " + cause.getMessage(), cause);
    }
  }

  private abstract class Loop {
    private long arrivedAt;
    private long answers;
    private long bought;

    void start() {}

    final @Nullable Checkout first() {
      arrivedAt = now();
      return next(0);
    }

    /** Counts an answer, and returns the lane's next checkout or null at the end of the run. */
    final @Nullable Checkout after(boolean gotUnits) {
      long now = now();
      latency.recordValue(Math.min(now - arrivedAt, LONGEST_NANOS));
      arrivedAt = line.advance(now);
      answers++;
      if (gotUnits) {
        bought++;
      }
      return next(now);
    }

    private @Nullable Checkout next(long now) {
      long left = now < load.time().toNanos() ? buyersLeft.getAndDecrement() : 0;
      if (left <= 0) {
        running.countDown();
        return null;
      }
      return checkouts.apply(load.buyers() - left);
    }

    final void abort(Throwable cause) {
      failure.compareAndSet(null, cause);
      buyersLeft.set(0);
      running.countDown();
    }
  }

  private final class BlockingLoop extends Loop implements Runnable {
    private final Lane.Blocking lane;
    private final Phaser gate;

    BlockingLoop(Lane.Blocking lane, Phaser gate) {
      this.lane = lane;
      this.gate = gate;
    }

    @Override
    public void run() {
      gate.awaitAdvance(0);
      try {
        Checkout checkout = first();
        while (checkout != null) {
          checkout = after(lane.checkOut(checkout));
        }
      } catch (Throwable e) {
        abort(e);
      }
    }
  }

  private final class AsyncLoop extends Loop implements Lane.Reply {
    private final Lane.Async lane;
    private final AtomicInteger unsent = new AtomicInteger();
    private @Nullable Checkout next;

    AsyncLoop(Lane.Async lane) {
      this.lane = lane;
    }

    @Override
    void start() {
      send(first());
    }

    @Override
    public void answer(boolean gotUnits) {
      send(after(gotUnits));
    }

    @Override
    public void fail(Throwable cause) {
      abort(cause);
    }

    /** A reply that comes before its call returns leaves the sending to that call's frame. */
    private void send(@Nullable Checkout checkout) {
      next = checkout;
      if (unsent.getAndIncrement() > 0) {
        return;
      }
      try {
        while (next != null) {
          lane.checkOut(next, this);
          if (unsent.decrementAndGet() == 0) {
            return;
          }
        }
      } catch (RuntimeException e) {
        fail(e);
      }
    }
  }
}
