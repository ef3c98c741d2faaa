package dev.dibs.simulation;

import dev.dibs.Done;
import dev.dibs.Outcome;
import dev.dibs.Refused;
import dev.dibs.Unknown;
import dev.dibs.simulation.model.Request;
import dev.dibs.store.Commit;
import java.util.Collections;
import java.util.List;

/** A request, or a batch of them, with when it was made and answered. */
final class Call {
  /** What has become of a call's transaction. */
  enum Scope {
    /** It was made in none of the caller's. */
    OUTSIDE,
    OPEN,
    COMMITTED,
    ROLLED_BACK
  }

  final Node node;
  final List<Request> requests;
  final long madeAt;
  long answeredAt = Long.MAX_VALUE;

  /** By when it must have taken effect: at its answer, or at its caller's commit. */
  long dueAt = Long.MAX_VALUE;

  /** Stays unknown if the instance crashes first. */
  List<? extends Outcome<?>> outcomes;

  Scope scope = Scope.OUTSIDE;

  /** What it wrote inside a caller's transaction, if anything. */
  Commit write;

  /** The calls before it in that transaction, whose writes it sees. */
  List<Call> earlier = List.of();

  Call(Node node, List<Request> requests, long madeAt) {
    this.node = node;
    this.requests = requests;
    this.madeAt = madeAt;
    this.outcomes = Collections.nCopies(requests.size(), new Unknown<>("no answer"));
  }

  void answer(long moment, List<? extends Outcome<?>> answers) {
    answeredAt = moment;
    dueAt = moment;
    outcomes = answers;
  }

  void join(List<Call> standing) {
    scope = Scope.OPEN;
    earlier = standing.stream().filter(call -> call.write != null).toList();
  }

  void commit(long moment) {
    scope = Scope.COMMITTED;
    dueAt = write == null ? dueAt : moment;
  }

  void rollBack() {
    scope = Scope.ROLLED_BACK;
  }

  /** Tells whether it took effect with a caller's commit. */
  boolean committedByCaller() {
    return scope == Scope.COMMITTED && write != null;
  }

  boolean pending() {
    return (answeredAt == Long.MAX_VALUE && !node.down()) || scope == Scope.OPEN;
  }

  static boolean decided(Outcome<?> outcome) {
    return outcome instanceof Done || outcome instanceof Refused;
  }

  @Override
  public String toString() {
    return "%s from %d to %d, %s: %s -> %s"
        .formatted(node, madeAt, answeredAt, scope, requests, outcomes);
  }
}
