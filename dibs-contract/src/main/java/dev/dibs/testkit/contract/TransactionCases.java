package dev.dibs.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Action;
import dev.dibs.Actions;
import dev.dibs.Code;
import dev.dibs.HistoryEntry;
import dev.dibs.Item;
import dev.dibs.Order;
import dev.dibs.Outcome;
import dev.dibs.Reason;
import dev.dibs.TransactionResult;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Transactions and batches over stock, orders and pools. */
abstract class TransactionCases extends ShopCases {

  private static List<Code> reasons(Outcome<?> outcome) {
    return ((Reason.Cancelled) refused(Code.TRANSACTION_CANCELLED, outcome))
        .reasons().stream().map(Reason::code).toList();
  }

  @Test
  void laterActionsSeeEarlierOnes() {
    Action<Item> read = Actions.stock().get(SKU);
    TransactionResult result =
        dibs.transact(
                Actions.stock().create(SKU, 5),
                Actions.pools().addUnits(POOL, List.of("1A")),
                Actions.orders().place(cart("o", 2).anyOf(POOL, 1)),
                Actions.orders().confirm("o"),
                read)
            .orThrow();

    assertThat(result.get(read)).isEqualTo(item());
    assertTotals(5, 0, 2, 2, 3);
  }

  @Test
  void aCancelledTransactionLeavesNothingAndGivesAReasonAnAction() {
    stock(5);
    assertThat(
            reasons(
                dibs.transact(
                    "k",
                    Actions.orders().place(purchase("fits", 3)),
                    Actions.orders().place(purchase("short", 3)),
                    Actions.stock().create("sock", 1),
                    Actions.orders().confirm("invented"))))
        .containsExactly(Code.NONE, Code.OUT_OF_STOCK, Code.NONE, Code.NOT_FOUND);

    assertWinners(0, Code.NOT_FOUND, List.of(dibs.orders().get("fits"), dibs.stock().get("sock")));
    assertThat(events()).hasSize(1);
    done(dibs.transact("k", Actions.orders().place(purchase("fits", 5))));
    assertTotals(5, 0, 5, 5, 0);
  }

  @Test
  void aRepeatedOrderStepCancelsItsTransaction() {
    stock(5);
    buy("bought", 1);
    hold("cancelled", 1);
    done(dibs.orders().cancel("cancelled"));

    assertThat(
            reasons(
                dibs.transact(
                    key(),
                    Actions.orders().place(purchase("bought", 1)),
                    Actions.orders().confirm("bought"),
                    Actions.orders().cancel("cancelled"),
                    Actions.stock().adjust(SKU, 1))))
        .containsExactly(
            Code.ALREADY_EXISTS, Code.ORDER_CONFIRMED, Code.ORDER_CANCELLED, Code.NONE);
    assertTotals(5, 0, 1, 1, 4);
  }

  @Test
  void aMalformedActionIsNamedByItsPlace() {
    invalid(
        "actions[1].lines[0].quantity",
        dibs.transact(Actions.stock().create(SKU, 1), Actions.orders().place(purchase("o", 0))));
    invalid("actions", dibs.run(Actions.transaction(List.of())));
    refused(Code.NOT_FOUND, dibs.stock().get(SKU));
  }

  @Test
  void anItemCanBeReplacedInOneTransaction() {
    Item old = stock(5);
    done(
        dibs.transact(
            Actions.stock().delete(SKU),
            Actions.stock().create(SKU, 7),
            Actions.orders().place(purchase("o", 1))));

    refused(Code.VERSION_CONFLICT, dibs.stock().ifMatch(old.etag()).delete(SKU));
    assertThat(history())
        .extracting(HistoryEntry::type)
        .containsExactly("created", "deleted", "created", "placed");
    assertTotals(7, 0, 1, 1, 6);
  }

  @Test
  void transfersKeepTheirSumInEverySnapshot() {
    List<String> shelves = names("shelf", 3);
    shelves.forEach(shelf -> done(dibs.stock().create(shelf, 1_000)));
    Action<TransactionResult> snapshot =
        Actions.transaction(shelves.stream().map(Actions.stock()::get).toList());

    List<Outcome<TransactionResult>> outcomes =
        race(
            crowd(200),
            (on, i) ->
                i % 5 < 2
                    ? on.async().run(snapshot)
                    : on.async()
                        .transact(
                            "k" + i,
                            Actions.stock().adjust(shelves.get(i % 3), -2),
                            Actions.stock().adjust(shelves.get((i + 1) % 3), 2)));

    assertThat(
            outcomes.stream()
                .map(outcome -> done(outcome).value().results())
                .filter(views -> views.size() == 3))
        .isNotEmpty()
        .allSatisfy(
            views ->
                assertThat(views.stream().mapToLong(view -> ((Item) view).onHand()).sum())
                    .isEqualTo(3_000));
  }

  @Test
  void twoTransactionsThatEachReadWhatTheOtherDeletesNeverBothCommit() {
    for (int round = 0; round < crowd(15); round++) {
      List<String> skus = List.of("a" + round, "b" + round);
      skus.forEach(sku -> done(dibs.stock().create(sku, 1)));
      assertWinners(
          1,
          Code.TRANSACTION_CANCELLED,
          race(
              2,
              (on, i) ->
                  on.async()
                      .transact(
                          Actions.stock().get(skus.get(i)),
                          Actions.stock().delete(skus.get(1 - i)))));
    }
  }

  @Test
  void aBatchIsNotATransaction() {
    stock(24);
    List<Action<Order>> actions =
        IntStream.range(0, 25)
            .mapToObj(i -> Actions.orders().place(purchase("o" + i, i == 7 ? 99 : 1)))
            .toList();
    List<Outcome<?>> outcomes = dibs.batch(actions);

    assertWinners(24, Code.OUT_OF_STOCK, outcomes);
    assertThat(outcomes.get(7).isDone()).isFalse();
    assertTotals(24, 0, 24, 24, 0);
  }

  @Test
  void aBatchRunsInOrderPastMalformedActionsAndRepeats() {
    List<Outcome<?>> outcomes =
        dibs.batch(
            List.of(
                Actions.stock().get(SKU),
                Actions.stock().create(SKU, 1),
                Actions.orders().place(purchase("o", -1)),
                Actions.orders().place(cart("o", 1)),
                Actions.orders().place(cart("o", 1)),
                Actions.orders().cancel("o"),
                Actions.orders().place(purchase("next", 1))));

    assertThat(outcomes)
        .extracting(Outcome::code)
        .containsExactly(
            Code.NOT_FOUND,
            Code.DONE,
            Code.INVALID_REQUEST,
            Code.DONE,
            Code.DONE,
            Code.DONE,
            Code.DONE);
    assertTotals(1, 0, 1, 1, 0);
  }
}
