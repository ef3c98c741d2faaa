package dev.dibs.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Action;
import dev.dibs.Actions;
import dev.dibs.Code;
import dev.dibs.Count;
import dev.dibs.Item;
import dev.dibs.Line;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import dev.dibs.Outcome;
import dev.dibs.Paging;
import dev.dibs.Settings;
import dev.dibs.Unit;
import dev.dibs.store.Budget;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Names, numbers and sizes: what is refused, and that a refusal changes nothing. */
abstract class InputCases extends ShopCases {
  private static final long MOST_A_LINE = 1_000_000_000_000L;
  private static final long MOST_IN_ALL = 1_000_000_000_000_000L;

  @Test
  void aMalformedNameIsRefusedWhereverANameGoes() {
    stock(5);
    seats("1A");
    for (String name :
        List.of(
            "",
            ".",
            "..",
            " a",
            "a ",
            "a\u00a0",
            "\u3000a",
            "a\u2028",
            "a\tb",
            "a\nb",
            "a\u0000",
            "a\u001fb",
            "a\u007f",
            "a\u0085b",
            "\ud83d",
            "a\ude00b",
            "x".repeat(256),
            "바".repeat(86))) {
      invalid("sku", dibs.stock().create(name, 1));
      invalid("sku", dibs.stock().history(name, Paging.first()));
      invalid("limitGroup", dibs.stock().update(SKU, Settings.none().limitGroup(name)));
      invalid("idempotencyKey", dibs.stock().idempotencyKey(name).adjust(SKU, 1));
      invalid("id", place(purchase(name, 1)));
      invalid("buyer", place(purchase("o", 1).buyer(name)));
      invalid("lines[1].sku", place(purchase("o", 1).line(name, 1)));
      invalid("lines[0].unit", place(NewOrder.withId("o").unit(POOL, name)));
      invalid("pool", dibs.pools().addUnits(name, List.of("1A")));
      invalid("units[1]", dibs.pools().addUnits(POOL, List.of("1B", name)));
    }
    assertThat(events()).hasSize(2);
  }

  @Test
  void everyOtherNameIsKeptAsItIs() {
    List<String> names =
        List.of(
            "바나나",
            "a/b#1",
            "a b",
            "...",
            "0042",
            "null",
            "NULL",
            "'; DROP TABLE items; --",
            "{a,\"b\"}",
            "\\x00\\",
            "%_?$1",
            "😀",
            "x".repeat(255),
            "바".repeat(85));
    for (String name : names) {
      done(dibs.stock().create(name, 1, Settings.none().perBuyerLimit(2).limitGroup(name)));
      done(dibs.pools().addUnits(name, List.of(name)));
      done(place(NewOrder.withId(name).buyer(name).line(name, 1).anyOf(name, 1)));
      done(dibs.orders().idempotencyKey(name).ship(name));
    }
    restart();
    for (String name : names) {
      assertThat(dibs.stock().get(name).orThrow().limitGroup()).isEqualTo(name);
      assertThat(dibs.pools().getUnit(name, name).orThrow())
          .isEqualTo(new Unit(name, name, Unit.State.SOLD, name));
      assertThat(all(10, paging -> dibs.orders().listOf(name, paging)))
          .extracting(Order::id)
          .containsExactly(name);
      assertThat(done(dibs.orders().idempotencyKey(name).ship(name)).replayed()).isTrue();
    }
    assertThat(all(5, dibs.stock()::list))
        .extracting(Item::sku)
        .containsExactlyInAnyOrderElementsOf(names);
  }

  @Test
  void namesAreComparedAfterNfcAndKeepTheirCase() {
    String composed = "caf\u00e9";
    String decomposed = "cafe\u0301";
    assertThat(dibs.stock().create(decomposed, 5).orThrow().sku()).isEqualTo(composed);
    refused(Code.ALREADY_EXISTS, dibs.stock().create(composed, 1));
    done(dibs.stock().create("Caf\u00e9", 1));

    done(place(NewOrder.withId(composed).buyer(composed).line(composed, 1)));
    assertThat(
            done(place(NewOrder.withId(decomposed).buyer(decomposed).line(decomposed, 1)))
                .replayed())
        .isTrue();
    assertShort(
        place(NewOrder.withId("o").line(composed, 3).line(decomposed, 2)), shortOf(composed, 5, 4));
  }

  @Test
  void aNegativeLineMakesNoStock() {
    stock(10);
    hold("cart", 2);
    for (long quantity : List.of(-2L, 0L, MOST_A_LINE + 1, Long.MAX_VALUE, Long.MIN_VALUE)) {
      invalid("lines[0].quantity", place(purchase("o", quantity)));
      invalid("lines[0].quantity", place(NewOrder.withId("o").anyOf(POOL, quantity)));
      invalid("lines[0].quantity", dibs.orders().amend("cart", units(quantity)));
      invalid("lines[0].quantity", dibs.orders().confirm("cart", units(quantity)));
      invalid("lines[0].quantity", once().refund("cart", units(quantity)));
    }
    invalid("lines[1].quantity", place(purchase("o", 5).line(SKU, -4)));
    invalid("lines", place(NewOrder.withId("o")));
    invalid("lines", dibs.orders().confirm("cart", List.of()));
    assertTotals(10, 2, 0, 0, 8);
  }

  @Test
  void totalsStopAtTheirBoundAndNeverOverflow() {
    invalid("onHand", dibs.stock().create(SKU, -1));
    invalid("onHand", dibs.stock().create(SKU, MOST_IN_ALL + 1));
    invalid("safetyStock", dibs.stock().create(SKU, 1, Settings.none().safetyStock(-1)));
    invalid(
        "backorderLimit",
        dibs.stock().create(SKU, 1, Settings.none().backorderLimit(Long.MAX_VALUE)));
    stock(MOST_IN_ALL);

    for (long delta : List.of(1L, Long.MAX_VALUE, Long.MIN_VALUE)) {
      invalid("delta", dibs.stock().idempotencyKey(key()).adjust(SKU, delta));
    }
    long mark = adjust(-1).mark();
    adjust(1);
    invalid("onHand", dibs.stock().count(SKU, Count.atMark(MOST_IN_ALL, mark)));
    invalid("mark", dibs.stock().count(SKU, Count.atMark(1, Long.MIN_VALUE)));
    buy("o", MOST_A_LINE);
    restart();
    assertTotals(MOST_IN_ALL, 0, MOST_A_LINE, MOST_A_LINE, MOST_IN_ALL - MOST_A_LINE);
  }

  @Test
  void timesMustMakeSense() {
    stock(5);
    for (Duration hold :
        List.of(Duration.ZERO, Duration.ofSeconds(-1), Duration.ofSeconds(Long.MAX_VALUE))) {
      invalid("hold", place(purchase("o", 1).holdFor(hold)));
      invalid("hold", dibs.orders().extend("o", hold));
    }
    invalid("maxHold", place(purchase("o", 1).holdAtMost(HOLD)));
    invalid("maxHold", place(cart("o", 1).holdAtMost(HOLD.minusSeconds(1))));
    invalid("opensAt", dibs.stock().update(SKU, Settings.none().opensAt(Instant.MAX)));
    invalid(
        "closesAt",
        dibs.stock()
            .update(SKU, Settings.none().opensAt(clock.instant()).closesAt(clock.instant())));
    invalid(
        "asOf", dibs.stock().count(SKU, Count.asOf(1, clock.instant().plus(Duration.ofDays(1)))));
    assertThat(item().version()).isOne();
  }

  @Test
  void requestsPastALimitAreTooLarge() {
    stock(5_000);
    List<Line> seats = names("s", 1_001).stream().map(unit -> Line.unit(POOL, unit)).toList();
    Action<Item> read = Actions.stock().get(SKU);

    refused(
        Code.TOO_LARGE,
        place(new NewOrder("o", null, Collections.nCopies(101, Line.item(SKU, 1)), null, null)));
    refused(Code.TOO_LARGE, place(new NewOrder("o", null, seats, null, null)));
    refused(Code.TOO_LARGE, dibs.run(Actions.transaction(Collections.nCopies(101, read))));
    assertWinners(
        0,
        Code.TOO_LARGE,
        dibs.batch(Collections.nCopies(1_001, Actions.orders().place(purchase("o", 1)))));

    done(dibs.run(Actions.transaction(Collections.nCopies(100, read))));
    assertThat(dibs.batch(Collections.nCopies(1_000, read)))
        .hasSize(1_000)
        .allMatch(Outcome::isDone);
    assertThat(item().version()).isOne();
  }

  /** A store with a tight budget refuses the larger orders, and must finish those that it took. */
  @Test
  void theLargestOrderThatAStoreAdmitsCanGoThroughEveryStep() {
    List<String> skus = names("sku", 100);
    assertThat(dibs.batch(skus.stream().map(sku -> Actions.stock().create(sku, 1)).toList()))
        .allMatch(Outcome::isDone);
    int size = skus.size();
    List<Line> lines = skus.stream().map(sku -> Line.item(sku, 1)).toList();
    while (place(new NewOrder("o", "buyer", lines.subList(0, size), HOLD, null)).code()
        == Code.TOO_LARGE) {
      size--;
    }
    assertThat(size).isGreaterThanOrEqualTo(store.budget().equals(Budget.AMPLE) ? 100 : 20);

    advance(HOLD);
    done(once().confirmOrRetake("o"));
    done(once().ship("o"));
    assertThat(once().takeBack("o", true).orThrow().lines())
        .hasSize(size)
        .allMatch(line -> line.returned() == 1);
  }
}
