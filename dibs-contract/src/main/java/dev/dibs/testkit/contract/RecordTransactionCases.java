package dev.dibs.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Action;
import dev.dibs.Actions;
import dev.dibs.Code;
import dev.dibs.Condition;
import dev.dibs.NewOrder;
import dev.dibs.Outcome;
import dev.dibs.Put;
import dev.dibs.Reason;
import dev.dibs.RecordCalls;
import dev.dibs.RecordKey;
import dev.dibs.RecordQuery;
import dev.dibs.StoredRecord;
import dev.dibs.TransactionResult;
import dev.dibs.Update;
import dev.dibs.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Transactions and batches across records, stock and counters. */
abstract class RecordTransactionCases extends Cases {
  private static final RecordCalls<Action<StoredRecord>> RECORDS = Actions.records();

  private static RecordKey key(Object name) {
    return RecordKey.of("accounts", String.valueOf(name));
  }

  private static List<Code> reasons(Outcome<?> outcome) {
    return ((Reason.Cancelled) refused(Code.TRANSACTION_CANCELLED, outcome))
        .reasons().stream().map(Reason::code).toList();
  }

  private static Action<TransactionResult> checkout(String id) {
    return Actions.transaction(
        "pay-" + id,
        List.of(
            RECORDS.put(
                RecordKey.of("orders", id),
                Put.of(Map.of("orderId", id)).when("attribute_not_exists(orderId)")),
            Actions.orders().place(NewOrder.withId(id).line("P001", 1)),
            RECORDS.check(
                key("U001"),
                Condition.of("attribute_exists(userId) AND accountStatus = :active")
                    .value(":active", "ACTIVE"))));
  }

  @Test
  void orderStockAndAccountStandOrFallTogether() {
    done(dibs.stock().create("P001", 1));
    assertThat(reasons(dibs.run(checkout("O001"))))
        .containsExactly(Code.NONE, Code.NONE, Code.CONDITION_FAILED);
    refused(Code.NOT_FOUND, dibs.records().get(RecordKey.of("orders", "O001")));

    done(dibs.records().put(key("U001"), Map.of("userId", "U001", "accountStatus", "ACTIVE")));
    List<Outcome<TransactionResult>> twice = race(2, (on, i) -> on.async().run(checkout("O001")));
    assertThat(twice)
        .extracting(outcome -> done(outcome).replayed())
        .containsExactlyInAnyOrder(true, false);
    assertThat(twice.get(0).orThrow().results()).isEqualTo(twice.get(1).orThrow().results());
    assertThat(dibs.stock().get("P001").orThrow().sold()).isEqualTo(1);

    done(dibs.records().delete(key("U001")));
    assertThat(reasons(dibs.run(checkout("O002"))))
        .containsExactly(Code.NONE, Code.OUT_OF_STOCK, Code.CONDITION_FAILED);
    assertThat(eventTypes("orders/O002")).isEmpty();
  }

  @Test
  void aBatchIsNotATransaction() {
    List<Outcome<?>> outcomes =
        dibs.batch(
            IntStream.range(0, 25)
                .mapToObj(
                    i ->
                        RECORDS.put(
                            key(i), Put.of(Map.of()).when(i == 7 ? "attribute_exists(a)" : null)))
                .toList());

    assertWinners(24, Code.CONDITION_FAILED, outcomes);
    refused(Code.CONDITION_FAILED, outcomes.get(7));
    assertThat(all(100, paging -> dibs.records().query(RecordQuery.in("accounts"), paging)))
        .hasSize(24);
  }

  @Test
  void laterActionsSeeEarlierOnes() {
    Action<StoredRecord> read = RECORDS.get(key("a"));
    TransactionResult result =
        dibs.transact(
                RECORDS.put(key("a"), Map.of("n", 1)),
                RECORDS.update(key("a"), Update.of("SET n = n + n")),
                read,
                RECORDS.delete(key("a"), Condition.of("n = :two").value(":two", 2)))
            .orThrow();

    assertThat(result.get(read).value().get("n")).isEqualTo(Value.of(2));
    refused(Code.NOT_FOUND, dibs.run(read));
  }

  @Test
  void transfersKeepTheirSumInEverySnapshot() {
    int accounts = 4;
    List<Action<StoredRecord>> reads = new ArrayList<>();
    for (int i = 0; i < accounts; i++) {
      done(dibs.records().put(key(i), Map.of("balance", 100)));
      reads.add(RECORDS.get(key(i)));
    }
    Action<TransactionResult> snapshot = Actions.transaction(reads);
    int moved = 0;
    for (int round = 0; round < crowd(100) / 5; round++) {
      int seed = round * 100;
      List<Outcome<TransactionResult>> outcomes =
          race(
              12,
              (on, i) ->
                  on.async()
                      .run(
                          i % 3 == 0
                              ? snapshot
                              : transfer(new Random(31L * (seed + i)), accounts)));
      for (int i = 0; i < outcomes.size(); i++) {
        if (i % 3 == 0) {
          assertWhole(outcomes.get(i), accounts);
        } else if (outcomes.get(i).isDone()) {
          moved++;
        } else {
          assertThat(reasons(outcomes.get(i))).containsExactly(Code.NONE, Code.CONDITION_FAILED);
        }
      }
    }
    assertThat(moved).isPositive();
    assertWhole(dibs.run(snapshot), accounts);
  }

  private static Action<TransactionResult> transfer(Random random, int accounts) {
    int amount = random.nextInt(1, 60);
    int from = random.nextInt(accounts);
    int to = (from + random.nextInt(1, accounts)) % accounts;
    return Actions.transaction(
        List.of(
            RECORDS.update(key(to), Update.of("ADD balance :n").value(":n", amount)),
            RECORDS.update(
                key(from),
                Update.of("SET balance = balance - :n")
                    .when("balance >= :n")
                    .value(":n", amount))));
  }

  private static void assertWhole(Outcome<TransactionResult> snapshot, int accounts) {
    record Account(int balance) {}
    List<Integer> balances =
        snapshot.orThrow().results().stream()
            .map(view -> ((StoredRecord) view).as(Account.class).balance())
            .toList();
    assertThat(balances).allMatch(balance -> balance >= 0);
    assertThat(balances.stream().mapToInt(Integer::intValue).sum()).isEqualTo(100 * accounts);
  }

  @Test
  void twoTransactionsThatCheckWhatTheOtherWritesNeverBothCommit() {
    for (int round = 0; round < crowd(30); round++) {
      List<RecordKey> pair = List.of(key(round + "a"), key(round + "b"));
      // Every other round rests on records that are absent.
      if (round % 2 == 0) {
        pair.forEach(key -> done(dibs.records().put(key, Map.of())));
      }
      assertWinners(
          1,
          Code.TRANSACTION_CANCELLED,
          race(
              2,
              (on, i) ->
                  on.async()
                      .transact(
                          RECORDS.check(
                              pair.get(1 - i), Condition.of("attribute_not_exists(away)")),
                          RECORDS.update(
                              pair.get(i),
                              Update.of("SET away = :yes").value(":yes", true).upsert()))));
    }
  }
}
