package dev.dibs.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Action;
import dev.dibs.Actions;
import dev.dibs.Code;
import dev.dibs.Counter;
import dev.dibs.Dibs;
import dev.dibs.Lease;
import dev.dibs.Outcome;
import dev.dibs.internal.leases.LeaseQueue;
import dev.dibs.internal.leases.LeaseState;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.testkit.ManualClock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Leases: their tokens, deadlines, waiters and fences. */
abstract class LeaseCases extends Cases {
  private static final String JOB = "nightly-job";
  private static final Duration TTL = Duration.ofSeconds(30);
  private static final Key KEY = Key.of(LeaseState.KIND, JOB);
  private static final Duration MINUTE = Duration.ofMinutes(1);

  private long acquire(String owner) {
    return dibs.leases().acquire(JOB, owner, TTL).orThrow().token();
  }

  @Test
  void aDeadHoldersLeaseIsTakenOverAtItsDeadline() {
    long first = acquire("a");
    clock.advance(TTL.minusMillis(1));
    refused(Code.LEASE_HELD, rival().leases().acquire(JOB, "b", TTL));
    refused(Code.LEASE_LOST, rival().leases().release(JOB, first + 1));

    clock.advance(Duration.ofMillis(1));
    refused(Code.LEASE_LOST, dibs.leases().renew(JOB, first, TTL));
    assertWinners(
        1, Code.LEASE_HELD, race(20, (on, i) -> on.async().leases().acquire(JOB, "w" + i, TTL)));
    refused(Code.LEASE_LOST, dibs.leases().release(JOB, first));
    refused(Code.LEASE_LOST, dibs.leases().check(JOB, first));
    assertThat(events()).isEmpty();
  }

  @Test
  void tokensOnlyRise() {
    long released = acquire("a");
    done(dibs.leases().release(JOB, released));
    long forced = acquire("a");
    assertThat(rival().leases().forceRelease(JOB).orThrow().token()).isEqualTo(forced);
    refused(Code.NOT_FOUND, dibs.leases().forceRelease(JOB));
    long expired = acquire("a");
    advance(Duration.ofDays(400));
    restart();
    assertThat(List.of(released, forced, expired, acquire("a"))).isSorted().doesNotHaveDuplicates();
  }

  @Test
  void aRenewedLeaseOutlivesItsFirstDeadlineAndOnlyLiveOnesAreListed() {
    long token = acquire("a");
    for (String name : List.of("a", "b", "c")) {
      done(dibs.leases().acquire(name, "b", name.equals("b") ? TTL : MINUTE));
    }
    Lease renewed = rival().leases().renew(JOB, token, MINUTE).orThrow();
    clock.advance(TTL);

    assertThat(dibs.leases().check(JOB, token).orThrow()).isEqualTo(renewed);
    assertThat(all(2, dibs.leases()::list)).extracting(Lease::name).containsExactly("a", "c", JOB);
  }

  @Test
  void aCheckFencesTheWritesOfItsTransaction() {
    long old = acquire("a");
    clock.advance(TTL);
    long current = rival().leases().acquire(JOB, "b", TTL).orThrow().token();
    Action<Counter> write = Actions.counters().add("runs", 1);

    refused(Code.TRANSACTION_CANCELLED, dibs.transact(write, Actions.leases().check(JOB, old)));
    done(dibs.transact(write, Actions.leases().check(JOB, current)));
    assertThat(dibs.counters().get("runs").orThrow().value()).isEqualTo(1);
  }

  @Test
  void aWaiterGetsTheLeaseOnReleaseOrGivesUp() {
    long token = acquire("a");
    refused(Code.LEASE_HELD, dibs.leases().acquire(JOB, "b", TTL, Duration.ofMillis(20)));
    invalid("wait", dibs.leases().acquire(JOB, "b", TTL, Duration.ofDays(1)));
    invalid("wait", dibs.run(Actions.leases().acquire(JOB, "b", TTL, MINUTE)));

    var waiter = rival().async().leases().acquire(JOB, "b", TTL, MINUTE);
    done(dibs.leases().release(JOB, token));
    assertThat(waiter.join().orThrow().token()).isGreaterThan(token);
  }

  private Entry stored() {
    return Objects.requireNonNull(store.load(List.of(KEY)).get(KEY));
  }

  /** Returns how many tickets the lease has given out. */
  private long tickets() {
    LeaseQueue queue = ((LeaseState) stored().value()).queue();
    return queue == null ? 0 : queue.drawn();
  }

  private CompletableFuture<Outcome<Lease>> queue(Dibs on, String owner) {
    long before = tickets();
    var waiter = on.async().leases().acquire(JOB, owner, TTL, MINUTE);
    await(owner + " has a ticket", () -> tickets() > before);
    return waiter;
  }

  @Test
  void waitersOnTwoInstancesAreServedAsTheyCameAndNobodyPassesThem() {
    long token = acquire("first");
    List<CompletableFuture<Outcome<Lease>>> waiters =
        Stream.of(dibs, rival(), rival(), dibs, rival(), dibs)
            .map(on -> queue(on, "w"))
            .collect(Collectors.toList());
    waiters.remove(2).cancel(false);

    for (var waiter : waiters) {
      done(dibs.leases().release(JOB, token));
      refused(Code.LEASE_HELD, dibs.leases().acquire(JOB, "newcomer", TTL));
      assertThat(waiter.join().orThrow().token()).isEqualTo(++token);
    }
    done(dibs.leases().release(JOB, token));
    await("the queue is empty", () -> dibs.leases().acquire(JOB, "newcomer", TTL).isDone());
  }

  @Test
  void workersWhoComeBackAtOnceTakeTurns() {
    long token = acquire("first");
    Deque<CompletableFuture<Outcome<Lease>>> workers = new ArrayDeque<>();
    for (int turn = 0; turn < 15; turn++) {
      workers.add(queue(turn % 2 == 0 ? dibs : rival(), "worker-" + turn % 5));
      if (workers.size() == 4) {
        done(dibs.leases().release(JOB, token));
        Lease next = workers.remove().join().orThrow();
        assertThat(next.owner()).isEqualTo("worker-" + (turn - 3) % 5);
        token = next.token();
      }
    }
  }

  @Test
  void aWaiterThatHasDiedIsPassedOver() {
    long token = acquire("first");
    var doomed = queue(dibs, "doomed");
    restart();
    assertThat(doomed.join().code()).isEqualTo(Code.UNAVAILABLE);
    var alive = queue(dibs, "alive");

    done(dibs.leases().release(JOB, token));
    clock.advance(Duration.ofSeconds(3));
    assertThat(alive.join().orThrow().token()).isEqualTo(token + 1);
  }

  @Test
  void aCrowdOnOneLeaseDelaysNoOtherAndCostsFewWrites() {
    acquire("first");
    var crowd =
        Stream.generate(() -> dibs.async().leases().acquire(JOB, "w", TTL, MINUTE))
            .limit(crowd(500))
            .toList();
    await("all have tickets", () -> tickets() == crowd.size());
    long stamp = stored().stamp();

    done(dibs.async().leases().acquire("other", "a", TTL, MINUTE).join());
    refused(Code.LEASE_HELD, dibs.leases().acquire("other", "b", TTL, Duration.ofMillis(30)));
    assertThat(stored().stamp()).isEqualTo(stamp);
    assertThat(crowd).noneMatch(CompletableFuture::isDone);
  }

  @Test
  void aFastClockCannotGiveOneTokenToTwoHolders() {
    long token = acquire("a");
    if (fixture.shared()) {
      Dibs ahead = instanceOn(new ManualClock(clock.instant().plus(Duration.ofMinutes(5))));
      Outcome<Lease> theft = ahead.leases().acquire(JOB, "b", TTL);
      // Whichever clock the store goes by, exactly one of the two holds the lease.
      assertThat(dibs.leases().check(JOB, token).isDone()).isNotEqualTo(theft.isDone());
    } else {
      clock.advance(Duration.ofMinutes(5));
      acquire("b");
      clock.advance(Duration.ofMinutes(-5));
      refused(Code.LEASE_LOST, dibs.leases().check(JOB, token));
    }
  }
}
