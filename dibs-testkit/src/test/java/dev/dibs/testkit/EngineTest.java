package dev.dibs.testkit;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Action;
import dev.dibs.Actions;
import dev.dibs.Code;
import dev.dibs.Count;
import dev.dibs.Dibs;
import dev.dibs.Item;
import dev.dibs.Line;
import dev.dibs.NewOrder;
import dev.dibs.Observer;
import dev.dibs.Order;
import dev.dibs.Outcome;
import dev.dibs.Page;
import dev.dibs.Paging;
import dev.dibs.internal.orders.Allowance;
import dev.dibs.internal.stock.ItemState;
import dev.dibs.store.Commit;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Loading;
import dev.dibs.store.StoreException;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What the engine promises about real threads, which a simulation cannot show. */
@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class EngineTest {
  private final HookedStore store = new HookedStore(new MemoryStore());
  private final CompletableFuture<Void> storeGate = new CompletableFuture<>();
  private final CompletableFuture<Void> callbackGate = new CompletableFuture<>();
  private final Dibs.Builder builder = Dibs.builder(store).backgroundSweeps(false);
  private Dibs dibs;

  @AfterEach
  void stop() {
    storeGate.complete(null);
    callbackGate.complete(null);
    dibs.close();
  }

  @Test
  void aBlockedCallbackDelaysNoOtherCaller() throws Exception {
    start(builder);
    stallCommitsOf("hot");
    CompletableFuture<?> blocked = buy("first", "hot").thenRun(callbackGate::join);
    List<CompletableFuture<Outcome<Order>>> others = buyHot(20);
    storeGate.complete(null);

    assertThat(answers(others)).allMatch(Outcome::isDone);
    assertThat(buy("later", "hot").get(5, SECONDS).isDone()).isTrue();
    assertThat(dibs.stock().get("hot").orThrow().sold()).isEqualTo(22);
    assertThat(blocked).isNotDone();
  }

  @Test
  void aCallbackMayWaitForAnotherCall() throws Exception {
    start(builder);
    stallCommitsOf("hot");
    CompletableFuture<Outcome<Order>> inner =
        buy("outer", "hot").thenApply(outer -> buy("inner", "hot").join());
    storeGate.complete(null);

    assertThat(inner.get(5, SECONDS).isDone()).isTrue();
  }

  @Test
  void callersWhoTakeNoRepliesAreTurnedAwayAtOnce() {
    start(builder.maxQueued(100));
    int blocked = 0;
    for (; blocked < 10_000; blocked++) {
      CompletableFuture<Void> attached = new CompletableFuture<>();
      store.beforeSend = commit -> attached.join();
      CompletableFuture<Outcome<Order>> call = buy("o" + blocked, "hot");
      if (call.isDone()) {
        assertThat(call.join().code()).isEqualTo(Code.OVERLOADED);
        break;
      }
      CompletableFuture<?> unused = call.thenRun(callbackGate::join);
      attached.complete(null);
      await(() -> dibs.queueDepth() == 0);
    }
    assertThat(blocked).isBetween(100, 9_999);

    callbackGate.complete(null);
    await(() -> dibs.stock().get("hot").isDone());
  }

  @Test
  void aCommandThatThrowsFailsAlone() {
    start(builder);
    Key broken = Key.of(ItemState.KIND, "broken");
    store.afterLoad = found -> withNonsenseAt(broken, Entry.ABSENT, found);

    assertThat(codesOfABatchAround(order("bad", "broken")))
        .containsExactly(Code.DONE, Code.INTERNAL_ERROR, Code.DONE);
  }

  @Test
  void aCommandThatThrowsOnStateThatNoLongerStandsIsDecidedAgain() {
    start(builder);
    AtomicBoolean first = new AtomicBoolean(true);
    store.afterLoad =
        found ->
            first.getAndSet(false)
                ? withNonsenseAt(Key.of(ItemState.KIND, "new"), 1, found)
                : found;

    assertThat(dibs.stock().count("new", Count.overwrite(1)).code()).isEqualTo(Code.NOT_FOUND);
  }

  @Test
  void aCommandThatTheStoreRejectsFailsAlone() {
    start(builder);
    store.beforeSend =
        commit -> {
          if (names(commit, "bad")) {
            throw new StoreException(StoreException.Problem.REJECTED, "not this one");
          }
        };

    assertThat(codesOfABatchAround(order("bad", "hot")))
        .containsExactly(Code.DONE, Code.INTERNAL_ERROR, Code.DONE);
    assertThat(dibs.stock().get("hot").orThrow().sold()).isEqualTo(2);
  }

  @Test
  void aSessionThatFailsToCloseDoesNotRepeatItsCommit() {
    store.loading = Loading.LOCKED;
    start(builder);
    AtomicBoolean first = new AtomicBoolean(true);
    store.onClose =
        () -> {
          if (first.getAndSet(false)) {
            throw new StoreException(StoreException.Problem.UNAVAILABLE, "connection lost");
          }
        };

    assertThat(dibs.stock().count("hot", Count.overwrite(7)).orThrow().version()).isEqualTo(2);
  }

  @Test
  void anObserverThatThrowsStopsNeitherAnswersNorExpiry() throws Exception {
    ManualClock clock = new ManualClock();
    Observer faulty =
        new Observer() {
          @Override
          public void batched(int size) {
            throw new LinkageError("a library is missing");
          }

          @Override
          public void swept(Duration lag) {
            throw new IllegalStateException("no registry");
          }
        };
    start(builder.clock(clock).backgroundSweeps(true).observer(faulty));
    NewOrder cart = order("cart", "hot").holdFor(Duration.ofMinutes(1));
    dibs.async().orders().place(cart).get(5, SECONDS).orThrow();
    clock.advance(Duration.ofMinutes(2));

    await(() -> dibs.stock().list(Paging.first()).orThrow().values().get(1).held() == 0);
  }

  @Test
  void aPingDoesNotWaitBehindSlowLists() throws Exception {
    start(builder);
    store.beforeScan = storeGate::join;
    List<CompletableFuture<Outcome<Page<Item>>>> lists =
        IntStream.range(0, 4).mapToObj(i -> dibs.async().stock().list(Paging.first())).toList();

    assertThat(dibs.async().ping().get(5, SECONDS).isDone()).isTrue();
    assertThat(lists).noneMatch(CompletableFuture::isDone);
  }

  @Test
  void namedUnitsCountTowardsTheSizeOfABatch() {
    start(builder);
    List<Line> units =
        IntStream.range(1_000, 2_000).mapToObj(i -> Line.unit("p", "u".repeat(250) + i)).toList();

    for (Action<Order> action :
        List.of(
            Actions.orders().confirm("o", units),
            Actions.orders().idempotencyKey("k").ship("o", units))) {
      assertThat(dibs.batch(Collections.nCopies(100, action)))
          .extracting(Outcome::code)
          .containsOnly(Code.TOO_LARGE);
    }
  }

  @Test
  void overloadShedsAndRecovers() {
    start(builder.maxQueued(10));
    stallCommitsOf("hot");
    List<CompletableFuture<Outcome<Order>>> calls = buyHot(50);

    assertThat(calls.subList(10, 50))
        .allMatch(call -> call.isDone() && call.join().code() == Code.OVERLOADED);
    storeGate.complete(null);
    assertThat(answers(calls.subList(0, 10))).allMatch(Outcome::isDone);
    dibs.orders().place(order("later", "hot")).orThrow();
    assertThat(dibs.stock().get("hot").orThrow().sold()).isEqualTo(11);
  }

  @Test
  void closeAnswersAllThatWasAcceptedEvenBehindABlockedCallback() throws Exception {
    start(builder);
    stallCommitsOf("hot");
    CompletableFuture<?> blocked = buy("first", "hot").thenRun(callbackGate::join);
    List<CompletableFuture<Outcome<Order>>> calls = buyHot(100);
    CompletableFuture<Void> closed = CompletableFuture.runAsync(dibs::close);
    await(() -> dibs.ping().code() == Code.UNAVAILABLE);

    assertThat(buy("late", "hot").join().code()).isEqualTo(Code.UNAVAILABLE);
    assertThat(closed).isNotDone();
    storeGate.complete(null);
    closed.get(5, SECONDS);
    assertThat(answers(calls)).allMatch(Outcome::isDone);
    assertThat(blocked).isNotDone();
  }

  @Test
  void aLoneBlockingCallerCommitsOnTheirOwnThread() {
    start(builder);
    List<Thread> senders = new CopyOnWriteArrayList<>();
    store.beforeSend = commit -> senders.add(Thread.currentThread());
    dibs.orders().place(order("alone", "hot")).orThrow();

    assertThat(senders).containsExactly(Thread.currentThread());
  }

  @Test
  void anUnrelatedCallCommitsBesideALargeBatchThatIsStuck() throws Exception {
    start(builder);
    stallCommitsOf("hot");
    CompletableFuture<List<Outcome<?>>> crowd =
        dibs.async()
            .batch(
                IntStream.range(0, 100)
                    .mapToObj(i -> Actions.orders().place(order("o" + i, "hot")))
                    .toList());

    // A call that comes before the batch has started would join it.
    while (storeGate.getNumberOfDependents() == 0) {
      LockSupport.parkNanos(1_000_000);
    }
    assertThat(buy("apart", "cold").get(5, SECONDS).isDone()).isTrue();
    assertThat(crowd).isNotDone();
    storeGate.complete(null);
    assertThat(crowd.get(5, SECONDS)).allMatch(Outcome::isDone);
  }

  @Test
  void aSlowLoadHoldsUpNoCallOnOtherKeys() throws Exception {
    store.asAnotherInstance(other -> other.stock().create("uncached", 1).orThrow());
    start(builder);
    store.afterLoad =
        found -> {
          if (found.containsKey(Key.of(ItemState.KIND, "uncached"))) {
            storeGate.join();
          }
          return found;
        };
    var slow = buy("slow", "uncached");
    while (storeGate.getNumberOfDependents() == 0) {
      LockSupport.parkNanos(1_000_000);
    }

    assertThat(buy("quick", "hot").get(5, SECONDS).isDone()).isTrue();

    assertThat(slow).isNotDone();
    storeGate.complete(null);
    assertThat(slow.get(5, SECONDS).isDone()).isTrue();
  }

  @Test
  void aReadCountsAConfirmationWhoseNoteIsSettledWhileItReads() {
    confirmByNote();
    store.beforeScan =
        () -> {
          store.beforeScan = () -> {};
          store.asAnotherInstance(other -> other.sweep().orThrow());
        };

    assertThat(dibs.stock().get("hot").orThrow().sold()).isEqualTo(1);
  }

  @Test
  void anItemWithANoteCanBeReadWhileItSellsWithoutPause() {
    confirmByNote();
    store.beforeScan =
        () ->
            store.asAnotherInstance(
                other -> other.orders().place(order("o" + System.nanoTime(), "hot")).orThrow());

    assertThat(dibs.stock().get("hot").orThrow().held()).isZero();
  }

  private void confirmByNote() {
    store.loading = Loading.LOCKED;
    start(builder.timeout(Duration.ofSeconds(3)));
    dibs.orders().place(order("cart", "hot").holdFor(Duration.ofMinutes(1))).orThrow();
    dibs.in(null).orders().confirm("cart").orThrow();
  }

  private void start(Dibs.Builder settings) {
    dibs = settings.build();
    for (String sku : List.of("hot", "cold")) {
      dibs.stock().create(sku, 100_000).orThrow();
    }
  }

  private void stallCommitsOf(String name) {
    store.beforeSend =
        commit -> {
          if (names(commit, name)) {
            storeGate.join();
          }
        };
  }

  private static boolean names(Commit commit, String name) {
    return commit.changes().stream().anyMatch(change -> change.key().name().equals(name));
  }

  private static Map<Key, Entry> withNonsenseAt(Key key, long stamp, Map<Key, Entry> found) {
    Map<Key, Entry> all = new HashMap<>(found);
    all.put(key, new Entry(key, stamp, new Allowance(1)));
    return all;
  }

  private List<Code> codesOfABatchAround(NewOrder bad) {
    return dibs
        .batch(
            List.of(order("before", "hot"), bad, order("after", "hot")).stream()
                .map(Actions.orders()::place)
                .toList())
        .stream()
        .map(Outcome::code)
        .toList();
  }

  private static NewOrder order(String id, String sku) {
    return NewOrder.withId(id).line(sku, 1);
  }

  private CompletableFuture<Outcome<Order>> buy(String id, String sku) {
    return dibs.async().orders().place(order(id, sku));
  }

  private List<CompletableFuture<Outcome<Order>>> buyHot(int orders) {
    return IntStream.range(0, orders).mapToObj(i -> buy("o" + i, "hot")).toList();
  }

  private static List<Outcome<Order>> answers(List<CompletableFuture<Outcome<Order>>> calls) {
    return calls.stream().map(call -> call.orTimeout(5, SECONDS).join()).toList();
  }

  private static void await(BooleanSupplier condition) {
    long deadline = System.nanoTime() + SECONDS.toNanos(10);
    while (!condition.getAsBoolean()) {
      assertThat(System.nanoTime() - deadline).as("time past the deadline").isNegative();
      LockSupport.parkNanos(200_000);
    }
  }
}
