package dev.dibs.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Code;
import dev.dibs.Done;
import dev.dibs.Failed;
import dev.dibs.Order;
import dev.dibs.Outcome;
import dev.dibs.Paging;
import dev.dibs.Unknown;
import dev.dibs.testkit.contract.FaultyStore.Fate;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A store that cancels commits, loses them or loses its replies. */
abstract class FaultCases extends ShopCases {
  /** Short, because these calls run into it; long enough for the commit to be tried. */
  private static final Duration TIMEOUT = Duration.ofMillis(300);

  @Test
  void aConflictIsNeverShownAsSoldOut() {
    FaultyStore faulty = restartWithFaults(builder -> {});
    stock(100);
    Fate[] fates = Fate.values();
    faulty.commits(
        number -> number < 3 * fates.length ? fates[(number + 1) % fates.length] : Fate.LANDS);
    int orders = crowd(50);

    assertThat(race(orders, (on, i) -> on.async().orders().place(purchase("o" + i, 1))))
        .allSatisfy(outcome -> assertThat(done(outcome).effect()).isEqualTo(Done.Effect.CREATED));

    assertThat(faulty.faults()).isPositive();
    assertTotals(100, 0, orders, orders, 100 - orders);
    assertThat(events()).hasSize(1 + orders);
  }

  @ParameterizedTest
  @EnumSource(names = "LANDS", mode = EnumSource.Mode.EXCLUDE)
  void oneFaultIsInvisibleEvenToAWriteWithoutAKey(Fate fate) {
    FaultyStore faulty = restartWithFaults(builder -> {});
    faulty.commits(number -> number == 0 ? fate : Fate.LANDS);

    assertThat(done(dibs.stock().create(SKU, 5)).effect()).isEqualTo(Done.Effect.CREATED);

    assertThat(faulty.faults()).isOne();
    assertThat(eventTypes(SKU)).containsExactly("item.created");
  }

  @ParameterizedTest
  @EnumSource(names = {"CANCELLED", "UNREACHABLE"})
  void aStoreThatKeepsFailingIsAFailureWithNoEffect(Fate fate) {
    stock(1);
    restartWithFaultsWithin(TIMEOUT).commits(number -> fate);

    // A deadline that falls while an attempt is on its way leaves the outcome rightly unknown.
    Outcome<?> outcome = place(purchase("o", 1));
    for (int tries = 1; outcome instanceof Unknown && tries < 10; tries++) {
      outcome = place(purchase("o", 1));
    }

    assertThat(outcome)
        .isInstanceOf(Failed.class)
        .extracting(Outcome::code)
        .isIn(Code.UNAVAILABLE, Code.OVERLOADED);

    restart();
    assertTotals(1, 0, 0, 0, 1);
  }

  /** The instance gives up just before or just after its commit, as one that is killed would. */
  @ParameterizedTest
  @EnumSource(names = {"REQUEST_LOST", "REPLY_LOST"})
  void anUnknownOutcomeIsSettledByRepeatingTheCall(Fate fate) {
    stock(1);
    FaultyStore faulty = restartWithFaultsWithin(TIMEOUT);
    faulty.commits(number -> fate);
    faulty.failSettling(true);
    await("a commit is in doubt", () -> place(purchase("o", 1)) instanceof Unknown);

    restart();

    assertThat(done(place(purchase("o", 1))).replayed()).isEqualTo(fate == Fate.REPLY_LOST);
    assertTotals(1, 0, 1, 1, 0);
  }

  @Test
  void aListThatCannotBeReadFailsInsteadOfComingBackEmpty() {
    stock(1);
    restartWithFaultsWithin(TIMEOUT).failScans(true);
    assertThat(dibs.stock().list(Paging.first()).code()).isEqualTo(Code.UNAVAILABLE);
    restart();
  }

  @Test
  void closingAnswersWhatWasAcceptedAndRefusesTheRest() {
    int orders = crowd(100);
    stock(orders);
    List<CompletableFuture<Outcome<Order>>> calls =
        names("o", orders).stream()
            .map(id -> dibs.async().orders().place(purchase(id, 1)))
            .toList();

    dibs.close();

    assertThat(calls).allSatisfy(call -> done(call.join()));
    assertThat(place(purchase("late", 1)).code()).isEqualTo(Code.UNAVAILABLE);
    restart();
    assertTotals(orders, 0, orders, orders, 0);
  }
}
