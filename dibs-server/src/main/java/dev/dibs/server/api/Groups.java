package dev.dibs.server.api;

import dev.dibs.Backends;
import dev.dibs.Dibs;
import dev.dibs.Done;
import dev.dibs.Outcome;
import dev.dibs.internal.HttpNames;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.requests.ActionJson;
import dev.dibs.internal.requests.Arguments;
import dev.dibs.internal.requests.Call;
import dev.dibs.internal.requests.GroupRequests.Apart;
import dev.dibs.internal.requests.GroupRequests.BatchResult;
import dev.dibs.internal.requests.GroupRequests.Together;
import dev.dibs.internal.requests.Operation;
import dev.dibs.internal.requests.Options;
import dev.dibs.internal.requests.Request;
import dev.dibs.internal.requests.TransactionRequest;
import dev.dibs.server.http.Exchange;
import dev.dibs.server.http.Problem;
import dev.dibs.server.http.Scope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Transactions and batches: many operations in one request. */
final class Groups {
  private final Map<Operation, Endpoint> rows = new HashMap<>();
  private final Operation together;
  private final Operation apart;

  Groups(List<Endpoint> table) {
    table.forEach(row -> rows.put(row.operation, row));
    ActionJson actions = new ActionJson(List.copyOf(rows.keySet()));
    this.together = new Operation(Together.class, Map.of("actions", actions.inTransaction()));
    this.apart = new Operation(Apart.class, Map.of("actions", actions.inBatch()));
  }

  List<Endpoint> endpoints() {
    return List.of(new Endpoint(together, this::transact), new Endpoint(apart, this::batch));
  }

  private void transact(Dibs dibs, Arguments in, Exchange exchange) {
    requireNoTags(in);
    List<Call<?>> calls = ((Together) together.decode(in)).actions();
    if (exchange.permits(scope(calls))) {
      Options options = Options.NONE.withKey(in.find(Operation.KEY));
      exchange.whenDone(
          Backends.of(dibs).callAsync(ActionJson.transaction(calls, options)),
          done -> {
            Views.putHeaders(done, exchange);
            ListAnswer.results(done.value().results()).send(exchange);
          });
    }
  }

  private void batch(Dibs dibs, Arguments in, Exchange exchange) {
    if (in.has(Operation.KEY)) {
      throw Refusal.invalid(
          Api.KEY_HEADER, "does not cover a batch: give each action its own idempotencyKey");
    }
    requireNoTags(in);
    List<Call<?>> calls = ((Apart) apart.decode(in)).actions();
    if (exchange.permits(scope(calls))) {
      @Nullable Endpoint[] asked = calls.stream().map(this::rowOf).toArray(Endpoint[]::new);
      // Written where it is decided: as views, answers that wait for a busy event loop are a burden
      // to the garbage collector.
      exchange.await(
          Backends.of(dibs).callAllAsync(calls),
          outcomes -> answer(asked, outcomes),
          answer -> answer.send(exchange));
    }
  }

  private static ListAnswer answer(@Nullable Endpoint[] asked, List<Outcome<?>> outcomes) {
    List<BatchResult> results = new ArrayList<>(asked.length);
    for (int i = 0; i < asked.length; i++) {
      results.add(result(asked[i], outcomes.get(i)));
    }
    return ListAnswer.results(results);
  }

  private static BatchResult result(@Nullable Endpoint row, Outcome<?> outcome) {
    if (!(outcome instanceof Done<?> done)) {
      Problem problem = Problem.of(outcome, HttpNames::toAction);
      return new BatchResult(problem.status(), problem, null, null);
    }
    int status = row == null ? 200 : row.status(done);
    return new BatchResult(
        status,
        row == null ? done.value() : row.body(done),
        status == 200 ? done.effect().name().toLowerCase(Locale.ROOT) : null,
        done.replayed() ? true : null);
  }

  private static void requireNoTags(Arguments in) {
    if (in.has(Operation.IF_MATCH)) {
      throw Refusal.invalid(Api.TAG_HEADER, "belongs on an action, as its ifMatch");
    }
    if (in.has(Operation.IF_NONE_MATCH)) {
      throw Refusal.invalid(Api.NO_TAG_HEADER, "belongs on an action, as its ifNoneMatch");
    }
  }

  /** Returns null for a transaction, and for an action that could not be read. */
  private @Nullable Endpoint rowOf(Call<?> call) {
    Request<?> request = call.request();
    return request == null || request instanceof TransactionRequest
        ? null
        : rows.get(Operation.of(request.getClass()));
  }

  private Scope scope(List<Call<?>> calls) {
    Scope widest = Scope.READ;
    for (Call<?> call : calls) {
      Endpoint row = rowOf(call);
      Scope needed = row != null ? row.scope : Scope.READ;
      if (call.request() instanceof TransactionRequest<?> transaction) {
        needed = scope(transaction.actions());
      }
      widest = widest.includes(needed) ? widest : needed;
    }
    return widest;
  }
}
