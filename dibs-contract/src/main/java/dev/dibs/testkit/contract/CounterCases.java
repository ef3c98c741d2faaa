package dev.dibs.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Code;
import dev.dibs.Counter;
import dev.dibs.Event;
import dev.dibs.Increment;
import dev.dibs.Outcome;
import dev.dibs.internal.input.Limits;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Counters: their bounds, windows and idempotency. */
abstract class CounterCases extends Cases {
  private static final Increment FIVE_A_DAY = Increment.by(1).atMost(5).per(Duration.ofDays(1));

  private long value(String name) {
    return dibs.counters().get(name).orThrow().value();
  }

  @Test
  void pageViewsSentTwiceCountOnce() {
    int views = crowd(1_000);
    List<Outcome<Counter>> outcomes =
        race(
            2 * views, (on, i) -> on.async().counters().idempotencyKey("v" + i / 2).add("page", 1));

    assertThat(value("page")).isEqualTo(views);
    assertThat(outcomes.stream().filter(outcome -> done(outcome).replayed())).hasSize(views);
    assertThat(outcomes.stream().map(outcome -> outcome.orThrow().value()).distinct())
        .hasSize(views);
    assertThat(eventTypes("page")).hasSize(views).containsOnly("counter.changed");
    refused(Code.KEY_REUSED, rival().counters().idempotencyKey("v0").add("page", 2));
  }

  @Test
  void fiveLoginsADay() {
    assertWinners(
        5, Code.LIMIT_REACHED, race(20, (on, i) -> on.async().counters().add("u1", FIVE_A_DAY)));
    clock.advance(Duration.ofDays(1).minusMillis(1));
    refused(Code.LIMIT_REACHED, dibs.counters().add("u1", FIVE_A_DAY));

    clock.advance(Duration.ofMillis(1));
    assertThat(value("u1")).isZero();
    assertWinners(
        5, Code.LIMIT_REACHED, race(20, (on, i) -> on.async().counters().add("u1", FIVE_A_DAY)));
    assertThat(events()).filteredOn(event -> event.cause() == Event.Cause.EXPIRY).hasSize(1);
  }

  @Test
  void aWindowCountsFromCreationAndIsSweptOnce() {
    Instant end = done(dibs.counters().add("u1", FIVE_A_DAY)).value().expiresAt();
    advance(Duration.ofHours(23));
    assertThat(dibs.counters().add("u1", FIVE_A_DAY).orThrow())
        .isEqualTo(new Counter("u1", 2, 2, end));

    advance(Duration.ofHours(1));
    advance(Duration.ofHours(1));
    assertThat(dibs.counters().get("u1").orThrow()).isEqualTo(new Counter("u1", 0, 0, null));
    assertThat(events())
        .extracting(Event::cause)
        .containsExactly(Event.Cause.CALLER, Event.Cause.CALLER, Event.Cause.EXPIRY);
  }

  @Test
  void aCounterKeepsToItsBounds() {
    done(dibs.counters().add("c", 3));
    refused(Code.LIMIT_REACHED, dibs.counters().add("c", Increment.by(-4).atLeast(0)));
    done(dibs.counters().add("c", Increment.by(-3).atLeast(0)));
    done(dibs.counters().add("c", Limits.TOTAL));
    invalid("delta", dibs.counters().add("c", 1));
    invalid("delta", dibs.counters().add("c", Long.MIN_VALUE));
    invalid("min", dibs.counters().add("c", Increment.by(0).atLeast(2).atMost(1)));
    restart();
    assertThat(value("c")).isEqualTo(Limits.TOTAL);
  }
}
