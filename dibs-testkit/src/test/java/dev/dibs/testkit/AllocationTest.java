package dev.dibs.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Code;
import dev.dibs.Dibs;
import dev.dibs.Done;
import dev.dibs.Line;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import dev.dibs.OrderCalls;
import dev.dibs.Outcome;
import dev.dibs.Reason;
import dev.dibs.Settings;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Orders that take more than they asked for, on a supply that orders know nothing of. */
class AllocationTest {
  private static final String KIT = "kit-breakfast";
  private static final Duration HOLD = Duration.ofMinutes(10);

  private final InMemoryDibs test = InMemoryDibs.start();
  private final Dibs dibs = test.dibs();
  private int keys;

  @BeforeEach
  void stockUp() {
    KitSupply.PARTS.put(KIT, List.of(Line.item("mug", 2), Line.item("tea", 1)));
    for (String sku : List.of(KIT, "mug", "tea", "jam")) {
      dibs.stock().create(sku, 10).orThrow();
    }
  }

  @AfterEach
  void everythingAddsUp() {
    try (test) {
      assertThat(dibs.audit().orThrow().problems()).isEmpty();
    }
  }

  private static NewOrder kitsAndAMug(long kits) {
    return NewOrder.withId("o").line(KIT, kits).line("mug", 1);
  }

  private void changeParts() {
    KitSupply.PARTS.put(KIT, List.of(Line.item("jam", 1)));
  }

  private OrderCalls<Outcome<Order>> once() {
    return dibs.orders().idempotencyKey("k" + keys++);
  }

  private void assertAvailable(long kits, long mugs, long tea, long jam) {
    assertThat(List.of(KIT, "mug", "tea", "jam"))
        .extracting(sku -> dibs.stock().get(sku).orThrow().available())
        .containsExactly(kits, mugs, tea, jam);
  }

  @Test
  void theViewShowsWhatWasAskedAndAReplayOutlivesAChangeOfParts() {
    Order placed = dibs.orders().place(kitsAndAMug(2)).orThrow();
    assertThat(placed.lines())
        .containsExactly(
            new Order.ItemPart(KIT, 2, 0, 0, 0), new Order.ItemPart("mug", 1, 0, 0, 0));
    changeParts();

    assertThat(dibs.orders().place(kitsAndAMug(2)))
        .isEqualTo(new Done<>(placed, Done.Effect.NONE, true));
    NewOrder asTaken = NewOrder.withId("o").line(KIT, 2).line("mug", 5).line("tea", 2);
    assertThat(dibs.orders().place(asTaken).code()).isEqualTo(Code.KEY_REUSED);
    assertAvailable(8, 5, 8, 10);
  }

  @Test
  void aLineAndAPartOnOneThingAreSummedBeforeTheyAreChecked() {
    assertThat(dibs.orders().place(kitsAndAMug(5)).refusal())
        .contains(new Reason.OutOfStock(List.of(new Reason.Shortage("mug", null, 11, 10))));
    assertAvailable(10, 10, 10, 10);
  }

  @Test
  void aPartIsTakenUnderItsOwnTerms() {
    dibs.stock().update("tea", Settings.none().perBuyerLimit(1)).orThrow();
    assertThat(dibs.orders().place(kitsAndAMug(2).buyer("ann")).code()).isEqualTo(Code.BUYER_LIMIT);
    dibs.orders().place(kitsAndAMug(1).buyer("ann")).orThrow();
    assertThat(once().refund("o").orThrow().state()).isEqualTo(Order.State.CANCELLED);

    dibs.orders().place(NewOrder.withId("again").buyer("ann").line("tea", 1)).orThrow();
    assertAvailable(10, 10, 9, 10);
  }

  @Test
  void laterStepsCarryThePartsThatWereTaken() {
    dibs.orders().place(kitsAndAMug(3)).orThrow();
    changeParts();

    once().refund("o", List.of(Line.item(KIT, 1))).orThrow();
    assertAvailable(8, 5, 8, 10);
    assertThat(once().refund("o", List.of(Line.item("mug", 2))).code())
        .isEqualTo(Code.EXCEEDS_ORDER);
    assertThat(once().ship("o", List.of(Line.item("tea", 1))).code()).isEqualTo(Code.EXCEEDS_ORDER);
    once().ship("o").orThrow();
    assertThat(dibs.stock().get("mug").orThrow().onHand()).isEqualTo(5);

    assertThat(once().takeBack("o", List.of(Line.item(KIT, 1)), true).orThrow().lines())
        .containsExactly(
            new Order.ItemPart(KIT, 3, 2, 1, 1), new Order.ItemPart("mug", 1, 1, 0, 0));
    assertAvailable(9, 7, 9, 10);
  }

  @Test
  void aHeldLineKeepsItsPartsUntilItGrows() {
    dibs.orders().place(kitsAndAMug(3).holdFor(HOLD)).orThrow();
    changeParts();

    dibs.orders().amend("o", List.of(Line.item(KIT, 2))).orThrow();
    assertAvailable(8, 6, 8, 10);
    dibs.orders().amend("o", List.of(Line.item(KIT, 4))).orThrow();
    assertAvailable(6, 10, 10, 6);
    dibs.orders().confirm("o", List.of(Line.item(KIT, 1))).orThrow();
    assertAvailable(9, 10, 10, 9);
  }

  @Test
  void expiryFreesTheParts() {
    dibs.orders().place(kitsAndAMug(2).holdFor(HOLD)).orThrow();
    test.advance(HOLD);
    assertAvailable(10, 10, 10, 10);

    dibs.orders().confirm("o", kitsAndAMug(2).lines(), true).orThrow();
    assertAvailable(8, 5, 8, 10);
  }
}
