package dev.dibs.client;

import dev.dibs.Code;
import dev.dibs.Failed;
import dev.dibs.Outcome;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decides when waiting jobs leave, and answers those whose deadline has come. No timer fills a
 * batch: with nothing in flight a job leaves at once, and those that come meanwhile leave together.
 *
 * <p>A job counts as in flight until its caller has its answer. Callers that go straight on to
 * their next call are then back in the queue before the next batch leaves, and stay one crowd.
 */
final class Dispatcher {
  private static final Logger LOG = LoggerFactory.getLogger(Dispatcher.class);

  private static final int MOST_DELIVERIES = 16;
  private static final int MOST_CALLS_A_BATCH = 500;
  private static final int MOST_BYTES_A_BATCH = 1 << 20;
  private static final long MOST_QUEUED_BYTES = 64 << 20;

  /** Fewer calls than this are not worth a request beside one that is in flight. */
  private static final int LEAST_TO_OVERLAP = 64;

  /** How long a slow request may hold up the calls that came after it. */
  private static final long STALL = TimeUnit.MILLISECONDS.toNanos(50);

  private static final long TICK = TimeUnit.MILLISECONDS.toNanos(20);

  private final Config config;
  private final Servers servers;
  private final Threads threads;

  // Guarded by this.
  private final Deque<Job> queue = new ArrayDeque<>();
  private final Set<List<Job>> deliveries = Collections.newSetFromMap(new IdentityHashMap<>());
  private int waiting;
  private int flying;
  private int accepted;
  private long acceptedBytes;
  private boolean starting;
  private boolean ticking;
  private boolean closed;

  Dispatcher(Config config, Servers servers, Threads threads) {
    this.config = config;
    this.servers = servers;
    this.threads = threads;
  }

  /** Takes a job, whose caller must {@link #leave} once it has the answer, or says why not. */
  synchronized @Nullable Outcome<?> accept(Job job) {
    if (closed) {
      return new Failed<>(Code.UNAVAILABLE, "Dibs is closed");
    }
    if (!hasRoomFor(job.steps.size(), job.weight())) {
      return new Failed<>(Code.OVERLOADED, "too many calls are waiting");
    }
    queue.add(job);
    waiting += job.steps.size();
    accepted += job.steps.size();
    acceptedBytes += job.weight();
    if (!ticking) {
      ticking = true;
      threads.after(TICK, this::tick);
    }
    startIfDue();
    return null;
  }

  synchronized void leave(Job job) {
    accepted -= job.steps.size();
    acceptedBytes -= job.weight();
    stopWaitingFor(job);
    startIfDue();
    if (closed) {
      notifyAll();
    }
  }

  private void stopWaitingFor(Job job) {
    if (job.awaited) {
      job.awaited = false;
      flying -= job.steps.size();
    }
  }

  /** An empty queue takes any job. */
  synchronized boolean hasRoomFor(int calls, long bytes) {
    return accepted == 0
        || (calls <= config.maxQueued() - accepted && acceptedBytes + bytes <= MOST_QUEUED_BYTES);
  }

  synchronized int queueDepth() {
    return accepted;
  }

  synchronized boolean isClosed() {
    return closed;
  }

  private void startIfDue() {
    Job first = queue.peek();
    if (first == null || starting || deliveries.size() == MOST_DELIVERIES) {
      return;
    }
    if (flying == 0
        || first.travelsAlone()
        || waiting >= Math.min(MOST_CALLS_A_BATCH, Math.max(LEAST_TO_OVERLAP, flying))
        || System.nanoTime() - first.startedAt > STALL) {
      starting = true;
      threads.work(this::deliverNext);
    }
  }

  private void deliverNext() {
    List<Job> jobs = board();
    try {
      if (!jobs.isEmpty()) {
        new Delivery(config, servers).deliver(jobs);
      }
    } catch (RuntimeException e) {
      LOG.error("A request to a Dibs server met a fault", e);
    } finally {
      jobs.forEach(Job::end);
      delivered(jobs);
    }
  }

  /** On the sending thread, so that calls which came while it woke go along. */
  private synchronized List<Job> board() {
    List<Job> jobs = new ArrayList<>();
    long bytes = 0;
    for (Job next; (next = queue.peek()) != null && jobs.size() < MOST_CALLS_A_BATCH; ) {
      bytes += next.bytes;
      if (!jobs.isEmpty()
          && (bytes > MOST_BYTES_A_BATCH || next.travelsAlone() || jobs.get(0).travelsAlone())) {
        break;
      }
      jobs.add(queue.remove());
      next.awaited = true;
      waiting -= next.steps.size();
      flying += next.steps.size();
    }
    deliveries.add(jobs);
    starting = false;
    startIfDue();
    return jobs;
  }

  private synchronized void delivered(List<Job> jobs) {
    deliveries.remove(jobs);
    startIfDue();
  }

  private void tick() {
    List<Job> late = new ArrayList<>();
    long now = System.nanoTime();
    long since = now - config.timeout().toNanos();
    synchronized (this) {
      for (Job first; (first = queue.peek()) != null && first.startedAt - since <= 0; ) {
        waiting -= first.steps.size();
        late.add(queue.remove());
      }
      for (List<Job> jobs : deliveries) {
        jobs.stream().takeWhile(job -> job.startedAt - since <= 0).forEach(late::add);
        jobs.stream().takeWhile(job -> now - job.startedAt > STALL).forEach(this::stopWaitingFor);
      }
      startIfDue();
      ticking = accepted > 0;
      if (ticking) {
        threads.after(TICK, this::tick);
      }
    }
    late.forEach(Job::end);
  }

  /**
   * Takes no more jobs, and waits for the answers of those that it has, but not past their
   * deadline.
   */
  synchronized void close() {
    closed = true;
    boolean interrupted = false;
    long deadline = System.nanoTime() + config.timeout().toNanos() + 2 * TICK;
    for (long left; accepted > 0 && (left = deadline - System.nanoTime()) > 0; ) {
      try {
        TimeUnit.NANOSECONDS.timedWait(this, left);
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
