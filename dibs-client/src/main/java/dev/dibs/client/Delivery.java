package dev.dibs.client;

import dev.dibs.Code;
import dev.dibs.Done;
import dev.dibs.Outcome;
import dev.dibs.Refused;
import dev.dibs.client.Servers.Server;
import dev.dibs.internal.requests.Call;
import dev.dibs.internal.requests.GroupRequests;
import dev.dibs.internal.requests.Route;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Posts jobs as one batch, and repeats what stays unsettled until their deadline. Every write has
 * an id or a key, so a repeat finds the effect of an attempt whose answer was lost.
 */
final class Delivery {
  private static final String TARGET = Route.ROOT + GroupRequests.Apart.PATH;
  private static final byte[] HEAD = "{\"actions\":[".getBytes(StandardCharsets.UTF_8);

  /** A job that is aboard, with the steps from {@code from} up to {@code to} of the request. */
  private record Seat(Job job, int from, int to) {}

  private final Config config;
  private final Tries tries;

  Delivery(Config config, Servers servers) {
    this.config = config;
    this.tries = new Tries(servers);
  }

  /** Returns once each job has its answer or the last one's deadline has passed. */
  void deliver(List<Job> jobs) {
    long deadline = jobs.get(jobs.size() - 1).startedAt + config.timeout().toNanos();
    while (!jobs.stream().allMatch(job -> job.answer.isDone())) {
      Server server = tries.next(deadline);
      if (server == null) {
        return;
      }
      List<Step> steps = new ArrayList<>();
      List<Seat> seats = new ArrayList<>();
      for (Job job : jobs) {
        int from = steps.size();
        job.addOpenSteps(steps);
        if (steps.size() > from) {
          seats.add(new Seat(job, from, steps.size()));
        }
      }
      if (seats.isEmpty()) {
        return;
      }
      attempt(server, seats, steps, deadline);
    }
  }

  private void attempt(Server server, List<Seat> seats, List<Step> steps, long deadline) {
    List<Call<?>> calls = steps.stream().<Call<?>>map(step -> step.call).toList();
    Message<List<Outcome<?>>> message =
        new Message<>(
            "POST",
            TARGET,
            body(steps),
            () -> seats.stream().allMatch(seat -> seat.job().depart()),
            answer -> Answers.ofBatch(answer, calls));
    config.reports().tell(observer -> observer.batched(steps.size()));
    long patience = Math.min(config.attemptTimeout().toNanos(), deadline - System.nanoTime());
    Outcome<List<Outcome<?>>> reply = tries.send(server, message, patience);
    if (reply.isDone()) {
      share(server, seats, steps, reply.orThrow());
      return;
    }
    boolean refused = reply instanceof Refused;
    // One call can bring a refusal on a whole request, as a write does under a token for reading.
    boolean split = refused && seats.size() > 1 && reply.code() != Code.UNAUTHORIZED;
    for (Seat seat : seats) {
      List<Step> own = steps.subList(seat.from(), seat.to());
      seat.job().land(() -> own.forEach(step -> step.heard(reply, refused && !split)));
    }
    if (split) {
      List<Job> jobs = seats.stream().map(Seat::job).toList();
      deliver(jobs.subList(0, jobs.size() / 2));
      deliver(jobs.subList(jobs.size() / 2, jobs.size()));
    } else if (refused) {
      tries.rest(server, reply, Duration.ZERO);
    } else {
      reportRepeat(reply, steps.size());
    }
  }

  private void share(Server server, List<Seat> seats, List<Step> steps, List<Outcome<?>> outcomes) {
    boolean decided =
        outcomes.stream()
            .anyMatch(outcome -> outcome instanceof Done || outcome instanceof Refused);
    if (decided) {
      server.worked();
    }
    for (Seat seat : seats) {
      seat.job().land(() -> take(seat, steps, outcomes));
    }
    for (int i = 0; i < steps.size(); i++) {
      Outcome<?> outcome = outcomes.get(i);
      if (!steps.get(i).isSettled() && !(outcome instanceof Refused)) {
        if (decided) {
          tries.rest(server, outcome, Duration.ZERO);
        } else {
          tries.setback(server, outcome, Duration.ZERO);
        }
        reportRepeat(outcome, steps.size());
        return;
      }
    }
  }

  private static void take(Seat seat, List<Step> steps, List<Outcome<?>> outcomes) {
    // A caller's batch runs in order, so a call that failed is not repeated behind a later one.
    boolean overtaken = false;
    for (int i = seat.to() - 1; i >= seat.from(); i--) {
      Outcome<?> outcome = outcomes.get(i);
      Step step = steps.get(i);
      if (outcome.code() == Code.TOO_LARGE && i > 0) {
        // The answers ahead of it may have used up the room, and those of strangers do not count.
        step.heard(outcome, seat.job().travelsAlone());
      } else if (outcome instanceof Done || outcome instanceof Refused) {
        step.decided(outcome);
        overtaken = true;
      } else {
        step.heard(outcome, overtaken || outcome.code() == Code.INTERNAL_ERROR);
      }
    }
  }

  private void reportRepeat(Outcome<?> cause, int size) {
    config.reports().tell(observer -> observer.retried(cause.code().id(), size));
  }

  private static byte[] body(List<Step> steps) {
    int size = HEAD.length + 1;
    for (Step step : steps) {
      size += step.json.length + 1;
    }
    ByteBuffer body = ByteBuffer.allocate(size).put(HEAD);
    for (Step step : steps) {
      body.put(step.json).put((byte) ',');
    }
    return body.put(size - 2, (byte) ']').put((byte) '}').array();
  }
}
