package dev.dibs.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.dibs.Actions;
import dev.dibs.Code;
import dev.dibs.Counter;
import dev.dibs.Dibs;
import dev.dibs.Done;
import dev.dibs.NewOrder;
import dev.dibs.Outcome;
import dev.dibs.Paging;
import dev.dibs.Unknown;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What the client does when servers misbehave. The server's module runs it against real ones. */
class DibsClientTest {
  private static final Duration PATIENT = Duration.ofSeconds(60);
  private static final Duration BRIEF = Duration.ofMillis(1_500);

  private final Deque<AutoCloseable> opened = new ArrayDeque<>();
  private final CountDownLatch arrived = new CountDownLatch(1);
  private final CountDownLatch release = new CountDownLatch(1);

  @AfterEach
  void close() throws Exception {
    release.countDown();
    for (AutoCloseable next : opened) {
      next.close();
    }
  }

  private StandIn serve(StandIn.Script script) throws IOException {
    StandIn server = new StandIn(script);
    opened.push(server);
    return server;
  }

  /** Keeps the first batch waiting until it is released. */
  private StandIn serveSlowly(StandIn.Script script) throws IOException {
    return serve(
        (number, batch) -> {
          if (number == 0) {
            arrived.countDown();
            release.await();
          }
          script.answer(number, batch);
        });
  }

  private Dibs open(DibsClient.Builder builder) {
    Dibs dibs = builder.build();
    opened.push(dibs);
    return dibs;
  }

  private Dibs clientOf(Duration timeout, StandIn... servers) {
    return open(DibsClient.builder(Stream.of(servers).map(StandIn::url).toList()).timeout(timeout));
  }

  private static CompletableFuture<Outcome<Counter>> add(Dibs dibs, String name) {
    return dibs.async().counters().add(name, 1);
  }

  @Test
  void callsMadeWhileOneIsInFlightTravelTogetherAndEachGetsItsOwnAnswer() throws Exception {
    StandIn server = serveSlowly((number, batch) -> batch.done(false));
    Dibs dibs = clientOf(PATIENT, server);
    var first = add(dibs, "first");
    arrived.await();

    var crowd = IntStream.range(0, 50).mapToObj(i -> add(dibs, "c" + i)).toList();
    release.countDown();

    assertThat(first.join().isDone()).isTrue();
    for (int i = 0; i < crowd.size(); i++) {
      assertThat(crowd.get(i).join().orThrow().name()).isEqualTo("c" + i);
    }
    // Two, unless this thread stood still for long enough to let a part go ahead.
    assertThat(server.batches).hasSizeBetween(2, 6);
  }

  @Test
  void aSlowRequestHoldsUpNoLaterCall() throws Exception {
    Dibs dibs = clientOf(PATIENT, serveSlowly((number, batch) -> batch.done(false)));
    var slow = add(dibs, "slow");
    arrived.await();

    assertThat(dibs.counters().add("next", 1).isDone()).isTrue();
    assertThat(slow).isNotDone();
  }

  @Test
  void aLostAnswerIsSettledUnderTheKeyThatTheClientGave() throws Exception {
    StandIn server =
        serve(
            (number, batch) -> {
              switch (number) {
                case 0 -> {}
                case 1 -> batch.send(502, "<html>Bad Gateway</html>");
                case 2 -> batch.send(200, "{'results': [{'status': 200, 'bo");
                case 3 ->
                    batch.each(
                        action ->
                            "{'status': 504, 'body': "
                                + StandIn.problem(504, "outcome_unknown")
                                + "}");
                default -> batch.done(true);
              }
            });
    Dibs dibs = clientOf(PATIENT, server);

    assertThat(((Done<Counter>) dibs.counters().add("n", 1)).changed()).isTrue();
    assertThat(server.batches)
        .hasSize(5)
        .extracting(StandIn.Batch::key)
        .containsOnly(server.batches.get(0).key());

    assertThat(((Done<Counter>) dibs.counters().idempotencyKey("mine").add("n", 1)).replayed())
        .isTrue();
    dibs.counters().add("n", 1).orThrow();
    assertThat(server.batches.subList(4, 7))
        .extracting(StandIn.Batch::key)
        .contains("mine")
        .doesNotHaveDuplicates();
  }

  @Test
  void aWriteInDoubtIsUnknownOnlyAtItsDeadlineWhateverFailsLater() throws Exception {
    StandIn server =
        serve(
            (number, batch) -> {
              if (number > 0) {
                batch.send(
                    number % 2 == 0 ? 503 : 401,
                    number % 2 == 0
                        ? StandIn.problem(503, "overloaded")
                        : StandIn.problem(401, "unauthorized"));
              }
            });
    Dibs dibs = clientOf(BRIEF, server);
    long start = System.nanoTime();

    assertThat(dibs.counters().add("n", 1)).isInstanceOf(Unknown.class);
    assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(BRIEF);
  }

  @Test
  void aSilentServerLeavesAWriteUnknownAndAReadFailed() throws Exception {
    Dibs dibs = clientOf(BRIEF, serve((number, batch) -> release.await()));
    var read = dibs.async().counters().get("n");

    assertThat(dibs.counters().add("n", 1)).isInstanceOf(Unknown.class);
    assertThat(read.join().code()).isEqualTo(Code.UNAVAILABLE);
  }

  @Test
  void aWriteThatReachedNoServerHasFailed() throws Exception {
    // Bound and not listening: the port refuses connections, and nobody else can take it.
    try (Socket taken = new Socket()) {
      taken.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      String url = "http://127.0.0.1:" + taken.getLocalPort();
      Outcome<Counter> outcome =
          open(DibsClient.builder(url).timeout(BRIEF)).counters().add("n", 1);

      assertThat(outcome.code()).isEqualTo(Code.UNAVAILABLE);
      assertThat(outcome.message()).contains(url);
    }
  }

  @Test
  void retryAfterIsHonoured() throws Exception {
    StandIn server =
        serve(
            (number, batch) -> {
              batch.exchange().getResponseHeaders().add("Retry-After", "1");
              if (number == 0) {
                batch.send(503, StandIn.problem(503, "overloaded"));
              } else {
                batch.done(false);
              }
            });

    clientOf(PATIENT, server).counters().add("n", 1).orThrow();

    assertThat(Duration.ofNanos(server.batches.get(1).at() - server.batches.get(0).at()))
        .isGreaterThanOrEqualTo(Duration.ofSeconds(1));
  }

  @Test
  void itLeavesASilentServerForTheNextAndReturnsOnceTheFirstIsHealthy() throws Exception {
    StandIn first = serveSlowly((number, batch) -> batch.done(false));
    StandIn second = serve((number, batch) -> batch.done(false));
    first.healthy = false;
    Dibs dibs =
        open(DibsClient.builder(first.url(), second.url()).timeout(PATIENT).attemptTimeout(BRIEF));

    for (int i = 0; i < 3; i++) {
      dibs.counters().add("n", 1).orThrow();
    }
    assertThat(first.batches).hasSize(1);
    assertThat(second.batches)
        .hasSize(3)
        .first()
        .extracting(StandIn.Batch::key)
        .isEqualTo(first.batches.get(0).key());

    first.healthy = true;
    long deadline = System.nanoTime() + PATIENT.toNanos();
    while (first.batches.size() == 1) {
      assertThat(deadline - System.nanoTime()).isPositive();
      dibs.counters().add("n", 1).orThrow();
    }
  }

  @Test
  void aCallIsNotRefusedForWhatTravelsWithIt() throws Exception {
    StandIn server =
        serveSlowly(
            (number, batch) -> {
              if (batch.actions().toString().contains("barred")) {
                batch.send(403, StandIn.problem(403, "forbidden"));
              } else {
                // Only the first answer finds room.
                batch.each(
                    action ->
                        action.equals(batch.actions().get(0))
                            ? "{'status': 200, 'body': {'name': 'n', 'value': 1, 'version': 1}}"
                            : "{'status': 413, 'body': " + StandIn.problem(413, "too_large") + "}");
              }
            });
    Dibs dibs = clientOf(PATIENT, server);
    var first = add(dibs, "first");
    arrived.await();

    var crowd = Stream.of("a", "b", "barred", "c", "d").map(name -> add(dibs, name)).toList();
    release.countDown();

    assertThat(first.join().isDone()).isTrue();
    assertThat(crowd)
        .extracting(answer -> answer.join().code())
        .containsExactly(Code.DONE, Code.DONE, Code.FORBIDDEN, Code.DONE, Code.DONE);
  }

  @Test
  void aBatchThatIsTooLargeForAProxyIsSplit() throws Exception {
    StandIn proxy =
        serveSlowly(
            (number, batch) -> {
              if (batch.actions().size() > 2 || batch.actions().toString().contains("huge")) {
                batch.send(413, "<html>Request Entity Too Large</html>");
              } else {
                batch.done(false);
              }
            });
    Dibs dibs = clientOf(PATIENT, proxy);
    var first = add(dibs, "first");
    arrived.await();
    var crowd = Stream.of("a", "b", "c", "huge").map(name -> add(dibs, name)).toList();
    release.countDown();

    assertThat(first.join().isDone()).isTrue();
    assertThat(crowd)
        .extracting(answer -> answer.join().code())
        .containsExactly(Code.DONE, Code.DONE, Code.DONE, Code.TOO_LARGE);
  }

  @Test
  void theRepeatOfAnOrderDoesNotRuleOutItsOwnLostAttempt() throws Exception {
    StandIn server =
        serve(
            (number, batch) -> {
              if (number > 0) {
                batch.each(
                    action ->
                        "{'status': 422, 'body': " + StandIn.problem(422, "key_reused") + "}");
              }
            });

    Outcome<?> outcome =
        clientOf(PATIENT, server)
            .orders()
            .ifNoneMatch("*")
            .place(NewOrder.withId("o").line("a", 1));

    assertThat(outcome.code()).isEqualTo(Code.KEY_REUSED);
    assertThat(server.batches)
        .extracting(batch -> batch.actions().get(0).has("ifNoneMatch"))
        .containsExactly(true, false);
  }

  @Test
  void theQueueIsBoundedAndACancelledFutureGivesItsPlaceBack() throws Exception {
    Dibs dibs =
        open(
            DibsClient.builder(
                    serve(
                            (number, batch) -> {
                              release.await();
                              batch.done(false);
                            })
                        .url())
                .timeout(PATIENT)
                .maxQueued(2));
    var kept = add(dibs, "a");
    dibs.async().batch(List.of(Actions.counters().add("b", 1))).cancel(false);

    assertThat(dibs.queueDepth()).isEqualTo(2);
    assertThat(dibs.counters().add("c", 1).code()).isEqualTo(Code.OVERLOADED);

    release.countDown();
    dibs.close();
    assertThat(kept.join().isDone()).isTrue();
    assertThat(dibs.queueDepth()).isZero();
    assertThat(dibs.counters().add("d", 1).message()).contains("closed");
  }

  @Test
  void aMalformedCallIsRefusedWithoutAServerInJavasWords() throws Exception {
    StandIn server = serve((number, batch) -> batch.done(false));
    Dibs dibs = clientOf(PATIENT, server);

    assertThat(dibs.orders().extend("o", Duration.ZERO).message()).startsWith("hold must");
    assertThat(dibs.stock().adjust("a", 1).message()).startsWith("idempotencyKey is required");
    assertThat(dibs.stock().search("\ud83d", Paging.first()).message()).startsWith("prefix must");
    assertThat(server.batches).isEmpty();
  }

  @Test
  void badSettingsAreRefusedWithoutQuotingSecrets() {
    for (String url :
        List.of(
            "",
            "dibs:8080",
            "ftp://dibs",
            "http://me:secret@dibs",
            "http://dibs?secret",
            "http://a secret")) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> open(DibsClient.builder(url)))
          .withMessageContaining("URL")
          .withMessageNotContaining("secret");
    }
    assertThatIllegalArgumentException()
        .isThrownBy(() -> open(DibsClient.builder("http://127.0.0.1").token("a\r\nsecret")))
        .withMessageNotContaining("secret");
  }
}
