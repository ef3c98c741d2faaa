package dev.dibs.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.dibs.Code;
import dev.dibs.Dibs;
import dev.dibs.Done;
import dev.dibs.Event;
import dev.dibs.Increment;
import dev.dibs.Item;
import dev.dibs.Order;
import dev.dibs.Paging;
import dev.dibs.Put;
import dev.dibs.RecordKey;
import dev.dibs.internal.counters.CounterState;
import dev.dibs.internal.engine.ClockMark;
import dev.dibs.internal.records.RecordState;
import dev.dibs.internal.transactions.Receipt;
import dev.dibs.store.Kind;
import dev.dibs.store.Range;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A clock that is wrong for a while, with the upkeep running as it does in production. */
abstract class ClockCases extends ShopCases {
  private static final Duration JUMP = Duration.ofDays(400);
  private static final Duration DAY = Duration.ofDays(1);
  private static final Duration MINUTE = Duration.ofMinutes(1);
  private static final RecordKey LOGIN = RecordKey.of("logins", "u1");
  private static final RecordKey OFFER = RecordKey.of("offers", "spring");
  private static final Put PUT = Put.of(Map.of("token", "t"));

  private SteppedScheduler scheduler = new SteppedScheduler();

  @BeforeEach
  final void startWithUpkeep() {
    scheduler = new SteppedScheduler();
    restart(builder -> builder.scheduler(scheduler).backgroundSweeps(true));
  }

  /** Lets time truly pass, and runs a round of upkeep. */
  private void pass(Duration time) {
    scheduler.skip(time);
    step(time);
  }

  /** Sets the clock while no time passes, and runs a round of upkeep. */
  private void step(Duration by) {
    clock.advance(by);
    fixture.catchUp();
    scheduler.fireTimers();
    await("the chores are done", this::isIdle);
  }

  private Done<Item> deliver() {
    return done(dibs.stock().idempotencyKey("delivery").adjust(SKU, 100));
  }

  private int stored(Kind kind) {
    return store.scan(Range.Prefixed.all(kind), 10).size();
  }

  @ParameterizedTest
  @ValueSource(strings = {"no restart", "restart", "restart after a save"})
  void aJumpForwardDestroysNothing(String when) {
    stock(10);
    deliver();
    done(dibs.records().put(LOGIN, PUT.ttl(DAY)));
    done(dibs.records().put(OFFER, PUT.expiresAt(clock.instant().plus(DAY))));
    done(dibs.counters().add("tries", Increment.by(3).per(DAY)));
    int events = events().size();
    if (when.endsWith("save")) {
      pass(MINUTE);
    }

    clock.advance(JUMP);
    if (when.startsWith("restart")) {
      startWithUpkeep();
    }
    step(Duration.ZERO);
    pass(Duration.ofHours(12));
    assertThat(deliver().replayed()).as("a retry during the jump").isTrue();
    step(JUMP.negated());

    assertThat(deliver().replayed()).as("a retry after the jump").isTrue();
    assertThat(item().onHand()).isEqualTo(110);
    done(dibs.records().get(LOGIN));
    done(dibs.records().get(OFFER));
    assertThat(dibs.counters().get("tries").orThrow().value()).isEqualTo(3);
    assertThat(events()).hasSize(events);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void whatIsWrittenDuringAJumpBackLastsItsFullTime(boolean restarted) {
    stock(10);
    pass(DAY.multipliedBy(8));
    assertThat(events()).isEmpty();

    clock.advance(JUMP.negated());
    if (restarted) {
      startWithUpkeep();
    }
    deliver();
    done(dibs.records().put(LOGIN, PUT.ttl(DAY.multipliedBy(3))));
    done(dibs.counters().add("tries", Increment.by(3).per(DAY.multipliedBy(3))));
    int events = events().size();
    pass(MINUTE);
    step(JUMP);
    pass(DAY.multipliedBy(2));

    assertThat(deliver().replayed()).isTrue();
    done(dibs.records().get(LOGIN));
    assertThat(dibs.counters().get("tries").orThrow().value()).isEqualTo(3);
    assertThat(events()).hasSize(events);
  }

  @Test
  void aJumpBackShortensNothingThatWasThereBefore() {
    stock(1);
    Order held = place(cart("o", 1)).orThrow();
    Instant deadline = dibs.records().put(LOGIN, PUT.ttl(DAY)).orThrow().expiresAt();

    step(JUMP.negated());
    pass(MINUTE);
    step(JUMP);

    assertThat(order("o")).isEqualTo(held);
    assertThat(dibs.records().get(LOGIN).orThrow().expiresAt()).isEqualTo(deadline);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void deadlinesThatWereSetDuringAJumpForwardAreMended(boolean restarted) {
    stock(1);
    clock.advance(JUMP);
    hold("o", 1);
    long token = dibs.leases().acquire("job", "me", HOLD).orThrow().token();
    done(dibs.counters().add("tries", Increment.by(3).per(HOLD)));
    done(dibs.records().put(LOGIN, PUT.ttl(HOLD)));
    Instant fixed = clock.instant().plus(DAY);
    done(dibs.records().put(OFFER, PUT.expiresAt(fixed)));
    clock.advance(JUMP.negated());
    if (restarted) {
      startWithUpkeep();
    }
    step(Duration.ZERO);

    assertThat(order("o").expiresAt()).isEqualTo(clock.instant().plus(HOLD));
    refused(Code.LEASE_HELD, dibs.leases().acquire("job", "rival", HOLD));
    pass(HOLD);
    assertTotals(1, 0, 0, 0, 1);
    assertThat(eventTypes("o")).containsExactly("order.placed", "order.extended", "order.expired");
    assertThat(dibs.leases().acquire("job", "rival", HOLD).orThrow().token()).isEqualTo(token + 1);
    assertThat(dibs.counters().get("tries").orThrow().value()).isZero();
    refused(Code.NOT_FOUND, dibs.records().get(LOGIN));
    assertThat(dibs.records().get(OFFER).orThrow().expiresAt()).isEqualTo(fixed);
  }

  @Test
  void anInstanceMendsWhatAnotherWithAFastClockHasLeft() {
    assumeTrue(fixture.shared(), "this store has one instance, and so one clock");
    stock(1);
    try (Dibs fast =
        Dibs.builder(fixture.connect())
            .clock(InstantSource.offset(clock, JUMP))
            .scheduler(new SteppedScheduler())
            .build()) {
      done(fast.orders().place(cart("o", 1)));
    }

    pass(MINUTE);

    assertThat(order("o").expiresAt()).isEqualTo(clock.instant().plus(HOLD));
  }

  @Test
  void commitsThatAreDatedInTheFutureAreDroppedInTheirTurn() {
    stock(10);
    clock.advance(JUMP);
    done(dibs.leases().idempotencyKey("no event").acquire("job", "me", HOLD));
    deliver();
    assertThat(events()).hasSize(2);
    clock.advance(JUMP.negated());
    done(dibs.counters().add("old", 1));

    pass(DAY.multipliedBy(6));
    done(dibs.counters().add("young", 1));
    assertThat(events()).extracting(Event::subject).containsExactly(SKU, SKU, "old", "young");
    pass(DAY.multipliedBy(2));
    assertThat(events()).extracting(Event::subject).containsExactly("young");
  }

  @Test
  void aStoreThatWasOffForMonthsIsTidiedAfterADayOfRunningOverRestarts() {
    stock(10);
    deliver();
    done(dibs.records().put(OFFER, PUT.ttl(DAY)));
    done(dibs.counters().add("tries", Increment.by(3).per(DAY)));
    clock.advance(DAY.multipliedBy(200));
    startWithUpkeep();
    refused(Code.NOT_FOUND, dibs.records().get(OFFER));

    done(dibs.records().idempotencyKey("login").put(LOGIN, PUT.ttl(MINUTE)));
    step(Duration.ZERO);
    pass(Duration.ofHours(13));
    assertThat(eventTypes("logins/u1")).containsExactly("record.written", "record.removed");
    assertThat(stored(RecordState.KIND)).isOne();

    startWithUpkeep();
    pass(Duration.ofHours(12));
    assertThat(stored(RecordState.KIND) + stored(CounterState.KIND)).isZero();
    assertThat(stored(Receipt.KIND)).as("the login's, and no older one").isOne();
    assertThat(eventTypes(SKU)).isEmpty();
  }

  @Test
  void keepingTimeOnAnIdleStoreExpiresNoCursor() {
    stock(1);
    String cursor = dibs.events().latestCursor().orThrow();

    pass(MINUTE);
    pass(DAY.multipliedBy(8));
    pass(MINUTE);

    assertThat(stored(ClockMark.KIND)).isOne();
    done(dibs.events().read(Paging.first().after(cursor)));
  }
}
