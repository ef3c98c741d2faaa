package dev.dibs.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dibs.Code;
import dev.dibs.Dibs;
import dev.dibs.Done;
import dev.dibs.Event;
import dev.dibs.EventPage;
import dev.dibs.Outcome;
import dev.dibs.Page;
import dev.dibs.Paging;
import dev.dibs.Reason;
import dev.dibs.Refused;
import dev.dibs.store.Store;
import dev.dibs.testkit.ManualClock;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What the cases of every subject start from: an instance on empty data, and a manual clock. */
@SuppressWarnings("NullAway.Init") // The extension sets the fields before each test.
abstract class Cases {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final int RACING_THREADS = 4;

  final ManualClock clock = new ManualClock();
  StoreFixture fixture;

  /** The instance under test. It expires nothing until {@link #advance} tells it to. */
  Dibs dibs;

  /** The open store of {@link #dibs}. */
  Store store;

  private final List<Dibs> instances = new ArrayList<>();
  private @Nullable Dibs rival;
  private Duration timeout = PATIENCE;

  @RegisterExtension
  final BeforeEachCallback starter =
      context -> {
        Object suite = context.getRequiredTestInstances().getEnclosingInstances().get(0);
        fixture = ((StoreContract) suite).newFixture();
        restart();
      };

  @AfterEach
  final void stop() {
    closeInstances();
    fixture.close();
  }

  /** Returns a second instance on the same data, or the first where the store allows only one. */
  final Dibs rival() {
    if (rival == null) {
      rival = fixture.shared() ? instanceOn(clock) : dibs;
    }
    return rival;
  }

  /** Starts one more instance of a shared store, with a clock of its own. */
  final Dibs instanceOn(InstantSource ownClock) {
    return start(fixture.connect(), builder -> builder.clock(ownClock));
  }

  /** Closes every instance and starts {@link #dibs} again on the same data. */
  final void restart() {
    restart(builder -> {});
  }

  /** Restarts with other settings. */
  final void restart(Consumer<Dibs.Builder> settings) {
    timeout = PATIENCE;
    restartOn(fixture.connect(), settings);
  }

  /** Restarts on a store that fails when told to. */
  final FaultyStore restartWithFaults(Consumer<Dibs.Builder> settings) {
    FaultyStore faulty = new FaultyStore(fixture.connect());
    restartOn(faulty, settings);
    return faulty;
  }

  /** The same, with calls that give up after this long. */
  final FaultyStore restartWithFaultsWithin(Duration brief) {
    timeout = brief;
    return restartWithFaults(builder -> {});
  }

  private void restartOn(Store next, Consumer<Dibs.Builder> settings) {
    closeInstances();
    store = next;
    dibs = start(next, settings);
  }

  private Dibs start(Store handle, Consumer<Dibs.Builder> settings) {
    Dibs.Builder builder =
        Dibs.builder(handle).clock(clock).backgroundSweeps(false).timeout(timeout);
    fixture.configure(builder);
    settings.accept(builder);
    Dibs instance = builder.build();
    Dibs front = fixture.front(instance, timeout);
    instances.addAll(List.of(front, instance));
    return front;
  }

  private void closeInstances() {
    instances.forEach(Dibs::close);
    instances.clear();
    rival = null;
  }

  /** Tells whether no instance has a call or a chore waiting. */
  final boolean isIdle() {
    return instances.stream().allMatch(instance -> instance.queueDepth() == 0);
  }

  /** Moves the clock and expires all that is then due. */
  final void advance(Duration by) {
    clock.advance(by);
    fixture.catchUp();
    dibs.sweep().orThrow();
  }

  /** Returns the size of a crowd on this store: {@code full}, or fewer but at least 10. */
  final int crowd(int full) {
    return (int) Math.min(full, Math.max(10, full * fixture.scale()));
  }

  /**
   * Makes calls number 0 to {@code calls - 1} at once, from several threads, the even ones on
   * {@link #dibs} and the odd ones on its {@link #rival}. Returns their answers by number.
   */
  final <T> List<T> race(int calls, BiFunction<Dibs, Integer, CompletableFuture<T>> call) {
    List<Dibs> both = List.of(dibs, rival());
    int threads = Math.min(calls, RACING_THREADS);
    CountDownLatch ready = new CountDownLatch(threads);
    List<CompletableFuture<List<CompletableFuture<T>>>> lanes = new ArrayList<>();
    for (int thread = 0; thread < threads; thread++) {
      IntStream numbers = IntStream.iterate(thread, i -> i < calls, i -> i + threads);
      lanes.add(
          CompletableFuture.supplyAsync(
              () -> {
                ready.countDown();
                while (ready.getCount() > 0) {
                  LockSupport.parkNanos(1);
                }
                return numbers.mapToObj(i -> call.apply(both.get(i % 2), i)).toList();
              },
              task -> new Thread(task, "racer").start()));
    }
    return IntStream.range(0, calls)
        .mapToObj(i -> lanes.get(i % threads).join().get(i / threads).join())
        .toList();
  }

  /** Returns every event that is kept. */
  final List<Event> events() {
    fixture.catchUp();
    List<Event> events = new ArrayList<>();
    for (Paging paging = Paging.first(1_000); ; ) {
      EventPage page = dibs.events().read(paging).orThrow();
      if (page.events().isEmpty()) {
        return events;
      }
      events.addAll(page.events());
      paging = paging.after(page.next());
    }
  }

  /** Returns the types of the events about one subject. */
  final List<String> eventTypes(String subject) {
    return events().stream().filter(e -> e.subject().equals(subject)).map(Event::type).toList();
  }

  /** Reads a whole list in pages of this size. */
  final <T> List<T> all(int pageSize, Function<Paging, Outcome<Page<T>>> list) {
    fixture.catchUp();
    List<T> values = new ArrayList<>();
    Paging paging = Paging.first(pageSize);
    do {
      Page<T> page = list.apply(paging).orThrow();
      assertThat(page.values()).hasSizeLessThanOrEqualTo(pageSize);
      values.addAll(page.values());
      paging = paging.after(page.next());
    } while (paging.after() != null);
    return values;
  }

  /** Waits for something that a background thread brings about. */
  static void await(String what, BooleanSupplier condition) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!condition.getAsBoolean()) {
      assertThat(deadline - System.nanoTime()).as("time left until %s", what).isPositive();
      LockSupport.parkNanos(Duration.ofMillis(5).toNanos());
    }
  }

  /** Asserts that a call was done. */
  @CanIgnoreReturnValue
  static <T> Done<T> done(Outcome<T> outcome) {
    assertThat(outcome).isInstanceOf(Done.class);
    return (Done<T>) outcome;
  }

  /** Asserts that a call was refused with this code, and returns why. */
  @CanIgnoreReturnValue
  static Reason refused(Code code, Outcome<?> outcome) {
    assertThat(outcome.code()).as("%s", outcome).isEqualTo(code);
    assertThat(outcome).isInstanceOf(Refused.class);
    return ((Refused<?>) outcome).reason();
  }

  /** Asserts that a call was refused as malformed, naming this field. */
  static void invalid(String field, Outcome<?> outcome) {
    assertThat(((Reason.Invalid) refused(Code.INVALID_REQUEST, outcome)).field()).isEqualTo(field);
  }

  /** Asserts that this many calls were done, and all the others refused with one code. */
  static void assertWinners(int winners, Code others, List<? extends Outcome<?>> outcomes) {
    outcomes.stream().filter(outcome -> !outcome.isDone()).forEach(lost -> refused(others, lost));
    assertThat(outcomes.stream().filter(Outcome::isDone).count()).as("winners").isEqualTo(winners);
  }
}
