package dev.dibs.client;

import dev.dibs.Outcome;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** What one caller waits for: a call, or a batch of calls in order. */
final class Job {
  /** About what a call takes on the heap besides its text, which it holds in three forms. */
  private static final int STEP_BYTES = 400;

  final List<Step> steps;
  final long bytes;
  final long startedAt = System.nanoTime();
  final CompletableFuture<List<Outcome<?>>> answer = new CompletableFuture<>();

  /** Whether later calls wait for it, to leave together. The dispatcher guards this. */
  boolean awaited;

  // Guarded by this, as the steps are.
  private boolean underWay;
  private boolean ended;

  Job(List<Step> steps) {
    this.steps = steps;
    long text = 0;
    for (Step step : steps) {
      text += step.json.length;
    }
    this.bytes = text;
  }

  /** Returns about how much memory it holds. */
  long weight() {
    return 3 * bytes + (long) STEP_BYTES * steps.size();
  }

  /** A caller's own batch has a request to itself, so that the limits on a batch are its own. */
  boolean travelsAlone() {
    return steps.size() > 1;
  }

  /** Adds the steps that have no answer yet. */
  synchronized void addOpenSteps(List<Step> open) {
    for (Step step : steps) {
      if (!ended && !step.isSettled()) {
        open.add(step);
      }
    }
  }

  /** Notes that it is being sent, unless its caller has been told that nothing happened. */
  synchronized boolean depart() {
    underWay = true;
    return !ended;
  }

  /** Lets the steps take an attempt's news, and answers if that settles them all. */
  void land(Runnable news) {
    synchronized (this) {
      underWay = false;
      news.run();
      for (Step step : steps) {
        if (!step.isSettled()) {
          return;
        }
      }
    }
    end();
  }

  /** Answers with what is known now, unless it has answered. */
  void end() {
    Outcome<?>[] outcomes = new Outcome<?>[steps.size()];
    synchronized (this) {
      if (ended) {
        return;
      }
      ended = true;
      Arrays.setAll(outcomes, i -> steps.get(i).answer(underWay));
    }
    answer.complete(List.of(outcomes));
  }
}
