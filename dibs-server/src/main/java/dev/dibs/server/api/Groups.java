package dev.dibs.server.api;

import dev.dibs.Action;
import dev.dibs.Actions;
import dev.dibs.Dibs;
import dev.dibs.Done;
import dev.dibs.Outcome;
import dev.dibs.internal.HttpNames;
import dev.dibs.internal.input.Limits;
import dev.dibs.internal.input.Refusal;
import dev.dibs.server.http.Exchange;
import dev.dibs.server.http.Problem;
import dev.dibs.server.http.Scope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Transactions and batches: many rows of the table in one request. */
final class Groups {
  static final String TRANSACTION = "transaction";
  static final String BATCH = "batch";

  /**
   * What one action of a batch would have answered alone.
   *
   * @param replayed true where the header Idempotent-Replayed would be
   */
  record BatchResult(int status, Object body, @Nullable Boolean replayed) {}

  /** An action, and its row unless it could not be read. */
  private record Step(@Nullable Endpoint row, Action<?> action) {
    BatchResult result(Outcome<?> outcome) {
      if (outcome instanceof Done<?> done) {
        Endpoint known = Objects.requireNonNull(row);
        return new BatchResult(known.status(done), known.body(done), done.replayed() ? true : null);
      }
      Problem problem = Problem.of(outcome, HttpNames::toAction);
      return new BatchResult(problem.status(), problem, null);
    }
  }

  private final Map<String, Endpoint> operations = new HashMap<>();

  Groups(List<Endpoint> table) {
    table.stream().filter(row -> row.action != null).forEach(row -> operations.put(row.name, row));
  }

  List<Endpoint> endpoints() {
    return List.of(
        new Endpoint(TRANSACTION, "Run up to 100 actions: all or nothing", "POST /transactions")
            .needs(Field.ACTIONS)
            .scope(Scope.READ)
            .answers("results", Object.class)
            .responds(this::transact),
        new Endpoint(BATCH, "Run up to 1,000 actions in order, each alone", "POST /batch")
            .needs(Field.ACTIONS)
            .scope(Scope.READ)
            .bodyLimit(Limits.BATCH_BYTES)
            .answers("results", BatchResult.class)
            .responds(this::batch));
  }

  private void transact(Dibs dibs, Arguments in, Exchange exchange) {
    List<Step> steps = steps(in);
    if (exchange.permits(scope(steps))) {
      exchange.whenDone(
          dibs.async().run(Actions.transaction(in.find(Field.IDEMPOTENCY_KEY), actions(steps))),
          done -> {
            Views.putHeaders(done, exchange);
            ListAnswer.results(done.value().results()).send(exchange);
          });
    }
  }

  private void batch(Dibs dibs, Arguments in, Exchange exchange) {
    if (in.has(Field.IDEMPOTENCY_KEY)) {
      throw Refusal.invalid(
          Api.KEY_HEADER, "does not cover a batch: give each action its own idempotencyKey");
    }
    List<Step> steps = steps(in);
    if (exchange.permits(scope(steps))) {
      // Written where it is decided: as views, answers that wait for a busy event loop are a burden
      // to the garbage collector.
      exchange.await(
          dibs.async().batch(actions(steps)),
          outcomes -> answer(steps, outcomes),
          answer -> answer.send(exchange));
    }
  }

  private static ListAnswer answer(List<Step> steps, List<Outcome<?>> outcomes) {
    List<BatchResult> results = new ArrayList<>(steps.size());
    for (int i = 0; i < steps.size(); i++) {
      results.add(steps.get(i).result(outcomes.get(i)));
    }
    return ListAnswer.results(results);
  }

  private List<Step> steps(Arguments in) {
    if (in.has(Field.IF_MATCH)) {
      throw Refusal.invalid(Api.TAG_HEADER, "belongs on an action, as its ifMatch");
    }
    if (in.has(Field.IF_NONE_MATCH)) {
      throw Refusal.invalid(Api.NO_TAG_HEADER, "belongs on an action, as its ifNoneMatch");
    }
    return in.get(Field.ACTIONS).stream().map(this::step).toList();
  }

  private Step step(Arguments in) {
    try {
      in.requireReadable();
      String op = in.get(Field.OP);
      Endpoint row = operations.get(op);
      if (row == null) {
        throw Refusal.invalid("op", "is not a known operation: " + Arguments.quote(op));
      }
      in.requireOnly(row.actionFields());
      return new Step(row, row.toAction(in));
    } catch (Refusal refusal) {
      return new Step(null, Action.refused(refusal.reason()));
    }
  }

  private static List<Action<?>> actions(List<Step> steps) {
    return steps.stream().<Action<?>>map(Step::action).toList();
  }

  private static Scope scope(List<Step> steps) {
    Scope widest = Scope.READ;
    for (Step step : steps) {
      if (step.row() != null && !widest.includes(step.row().scope)) {
        widest = step.row().scope;
      }
    }
    return widest;
  }
}
