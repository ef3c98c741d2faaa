package dev.dibs.server.api;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dibs.Action;
import dev.dibs.AsyncOperations;
import dev.dibs.Dibs;
import dev.dibs.Done;
import dev.dibs.Outcome;
import dev.dibs.Page;
import dev.dibs.internal.input.Limits;
import dev.dibs.server.http.Exchange;
import dev.dibs.server.http.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A row of the table of operations: its routes, its fields, what it runs and what it answers. */
final class Endpoint {
  /** Runs a request whose fields have been read. */
  interface Responder {
    void respond(Dibs dibs, Arguments in, Exchange exchange);
  }

  /** A method and a path under {@code /v1}, with its parameters in braces. */
  record Route(String method, String path) {
    /** Returns the field that a segment stands for, or null when it is a fixed word. */
    static @Nullable Field<?> parameter(String segment) {
      return segment.startsWith("{")
          ? Objects.requireNonNull(Field.named(segment.substring(1, segment.length() - 1)))
          : null;
    }

    List<String> segments() {
      return List.of(path.substring(1).split("/", -1));
    }

    long parameters() {
      return Field.mask(
          segments().stream().map(Route::parameter).filter(Objects::nonNull).toArray(Field[]::new));
    }
  }

  final String name;
  final String summary;
  final List<Route> routes = new ArrayList<>();
  Scope scope = Scope.WRITE;
  int bodyLimit = Limits.TRANSACTION_BYTES;
  long path;
  long query;
  long body;
  long required;
  boolean creates;
  boolean reportsChange;
  Class<?> view = Object.class;

  /** The field of the answer that holds a list of views, or null for one view. */
  @Nullable String listName;

  /** Null when it cannot be a part of a transaction or a batch. */
  @Nullable Function<Arguments, Action<?>> action;

  /** Null when it runs its action. */
  private @Nullable Responder responder;

  /**
   * Starts a row.
   *
   * @param routes each like {@code GET /items/{sku}}
   */
  Endpoint(String name, String summary, String... routes) {
    this.name = name;
    this.summary = summary;
    for (String text : routes) {
      String[] parts = text.split(" ", 2);
      Route route = new Route(parts[0], parts[1]);
      if (path == 0) {
        required = route.parameters();
      }
      path |= route.parameters();
      scope = route.method().equals("GET") ? Scope.READ : Scope.WRITE;
      this.routes.add(route);
    }
  }

  @CanIgnoreReturnValue
  Endpoint needs(Field<?>... fields) {
    required |= Field.mask(fields);
    return takes(fields);
  }

  @CanIgnoreReturnValue
  Endpoint takes(Field<?>... fields) {
    body |= Field.mask(fields);
    return this;
  }

  @CanIgnoreReturnValue
  Endpoint query(Field<?>... fields) {
    query |= Field.mask(fields);
    return this;
  }

  @CanIgnoreReturnValue
  Endpoint scope(Scope scope) {
    this.scope = scope;
    return this;
  }

  @CanIgnoreReturnValue
  Endpoint bodyLimit(int bytes) {
    this.bodyLimit = bytes;
    return this;
  }

  /** Answers with 201 when it has made the thing. */
  @CanIgnoreReturnValue
  Endpoint creates() {
    creates = true;
    return this;
  }

  /** Adds {@code changed} to the view. */
  @CanIgnoreReturnValue
  Endpoint reportsChange() {
    reportsChange = true;
    return this;
  }

  /** Makes it an operation, which runs alone, in a transaction or in a batch. */
  @CanIgnoreReturnValue
  <T> Endpoint runs(Class<T> view, Function<Arguments, Action<T>> action) {
    this.view = view;
    this.action = action::apply;
    return this;
  }

  /** Makes it a paged list. */
  @CanIgnoreReturnValue
  <T> Endpoint lists(
      String listName,
      Class<T> view,
      BiFunction<AsyncOperations, Arguments, CompletableFuture<Outcome<Page<T>>>> read) {
    return query(Field.LIMIT, Field.AFTER)
        .answers(listName, view)
        .responds(
            (dibs, in, exchange) ->
                exchange.whenDone(
                    read.apply(dibs.async(), in),
                    page ->
                        ListAnswer.page(listName, page.value().values(), page.value().next())
                            .send(exchange)));
  }

  @CanIgnoreReturnValue
  Endpoint answers(@Nullable String listName, Class<?> view) {
    this.listName = listName;
    this.view = view;
    return this;
  }

  @CanIgnoreReturnValue
  Endpoint responds(Responder responder) {
    this.responder = responder;
    return this;
  }

  void respond(Dibs dibs, Arguments in, Exchange exchange) {
    if (responder != null) {
      responder.respond(dibs, in, exchange);
    } else {
      Action<?> call = toAction(in);
      // Once the event loop has read all that is ready, so that those calls share a commit.
      exchange.context().runOnContext(unused -> answer(dibs.async().run(call), exchange));
    }
  }

  Action<?> toAction(Arguments in) {
    return Objects.requireNonNull(action).apply(in);
  }

  /** Returns the fields that it takes as an action. */
  long actionFields() {
    return Field.OP.bit
        | path
        | body
        | Field.IF_MATCH.bit
        | Field.IF_NONE_MATCH.bit
        | Field.IDEMPOTENCY_KEY.bit;
  }

  /** Returns the request headers that mean something to it. */
  List<String> headers() {
    if (action == null || scope == Scope.READ) {
      return name.equals(Groups.TRANSACTION) ? List.of(Api.KEY_HEADER) : List.of();
    }
    return Views.TAGGED.contains(view)
        ? List.of(Api.KEY_HEADER, Api.TAG_HEADER, Api.NO_TAG_HEADER)
        : List.of(Api.KEY_HEADER);
  }

  int status(Done<?> done) {
    return creates && done.effect() == Done.Effect.CREATED ? 201 : 200;
  }

  Object body(Done<?> done) {
    return reportsChange ? new Views.WithChange(done.value(), done.changed()) : done.value();
  }

  private <T> void answer(CompletableFuture<Outcome<T>> call, Exchange exchange) {
    exchange.whenDone(
        call,
        done -> {
          Views.putHeaders(done, exchange);
          exchange.send(status(done), body(done));
        });
  }
}
