package dev.dibs.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.dibs.Order;
import dev.dibs.internal.orders.Allowance;
import dev.dibs.internal.orders.OrderState;
import dev.dibs.internal.stock.ItemState;
import dev.dibs.internal.stock.ItemSupply;
import dev.dibs.internal.supply.Claim;
import dev.dibs.internal.supply.Terms;
import dev.dibs.internal.transactions.Receipt;
import dev.dibs.store.Commit;
import dev.dibs.store.Entity;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.PreparedCommit;
import dev.dibs.store.Range;
import dev.dibs.store.Snapshot;
import dev.dibs.store.StoreException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A store's guarded commits. Each runs on several kinds, which a store may keep apart. */
abstract class CommitCases extends RawCases {
  private static final Key BYSTANDER = plain("bystander");

  /** Keys and values of one kind. */
  enum Sample {
    ITEM,
    ORDER,
    RECEIPT;

    Key key(String name) {
      return switch (this) {
        case ITEM -> Key.of(ItemState.KIND, name);
        case ORDER -> Key.of(OrderState.KIND, name);
        case RECEIPT -> Key.of(Receipt.KIND, name);
      };
    }

    Entity value(long number) {
      return switch (this) {
        case ITEM ->
            new ItemState(
                1, number, 1, 1, 0, number, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, null, Terms.DEFAULT);
        case ORDER ->
            new OrderState(
                Order.State.CONFIRMED,
                number,
                1,
                1,
                "buyer",
                List.of(new Claim("sku", 1, 1, null, new ItemSupply().impliedDetail())),
                null,
                null,
                null,
                false,
                null,
                false);
        case RECEIPT -> receipt("{}", Long.MAX_VALUE / 4096 + number);
      };
    }
  }

  @ParameterizedTest
  @EnumSource
  void anEntryCarriesTheIdOfItsLastWriter(Sample sample) {
    Key key = sample.key("a");
    Entry first = insert(key, sample.value(1));
    assertThat(store.load(List.of(key, sample.key("absent")))).isEqualTo(Map.of(key, first));

    Entry second = new Entry(key, send(commit(replace(first, sample.value(2)))), sample.value(2));
    send(commit(check(second), Commit.Change.insert(BYSTANDER, new Allowance(1))));
    assertThat(store.loadEach(List.of(key))).isEqualTo(Map.of(key, second));

    send(commit(delete(second)));
    assertThat(store.load(List.of(key))).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void oneFailedGuardUndoesTheWholeCommit(Sample sample) {
    Entry stale = insert(sample.key("changed"), sample.value(1));
    long stamp = send(commit(replace(stale, sample.value(2))));
    Entry gone = insert(sample.key("gone"), sample.value(1));
    send(commit(delete(gone)));

    for (Commit.Change doomed :
        List.of(
            replace(stale, sample.value(3)),
            delete(stale),
            check(stale),
            replace(gone, sample.value(3)),
            delete(gone),
            check(gone),
            Commit.Change.insert(stale.key(), sample.value(3)),
            checkAbsent(stale.key()))) {
      assertConflict(
          commit(
              LogCases.lines(1),
              List.of(doomed, Commit.Change.insert(BYSTANDER, new Allowance(1)))));
    }

    assertThat(store.load(List.of(stale.key(), gone.key(), BYSTANDER)).values())
        .containsExactly(new Entry(stale.key(), stamp, sample.value(2)));
    fixture.catchUp();
    assertThat(store.log().read(1, 10).segments()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void checkingAnAbsentKeyLeavesItAbsent(Sample sample) {
    Key key = sample.key("absent");
    send(commit(checkAbsent(key), Commit.Change.insert(BYSTANDER, new Allowance(1))));

    assertThat(store.load(List.of(key))).isEmpty();
    assertThat(store.scan(Range.Prefixed.all(key.kind()), 10)).isEmpty();
    insert(key, sample.value(1));
  }

  @ParameterizedTest
  @EnumSource
  void twoCommitsThatEachCheckWhatTheOtherWritesNeverBothLand(Sample sample) {
    for (int round = 0; round < 4; round++) {
      List<Key> keys = List.of(sample.key("a" + round), sample.key("b" + round));
      List<PreparedCommit> commits =
          IntStream.of(0, 1)
              .mapToObj(
                  i ->
                      commit(
                          Commit.Change.insert(keys.get(i), sample.value(1)),
                          checkAbsent(keys.get(1 - i))))
              .map(store::prepare)
              .toList();

      List<Boolean> landed =
          race(2, (unused, i) -> CompletableFuture.completedFuture(lands(commits.get(i))));

      assertThat(landed).contains(false);
      assertThat(store.load(keys)).hasSize(Collections.frequency(landed, true));
    }
  }

  private static boolean lands(PreparedCommit commit) {
    try {
      commit.send();
      return true;
    } catch (StoreException e) {
      return e.problem() == StoreException.Problem.UNKNOWN && commit.settle();
    }
  }

  @Test
  void settlingACommitThatLandedSaysSoEvenAfterItWasOverwritten() {
    Key key = plain("a");
    Commit commit = commit(LogCases.lines(1), List.of(Commit.Change.insert(key, new Allowance(1))));
    PreparedCommit prepared = store.prepare(commit);
    prepared.send();
    send(commit(delete(new Entry(key, commit.id(), new Allowance(1)))));

    assertThat(prepared.settle()).isTrue();
    assertThat(prepared.settle()).isTrue();
  }

  @Test
  void aCommitThatWasSettledAsLostCanNoLongerLand() {
    assumeTrue(fixture.shared(), "a store inside the process has no commit that arrives late");
    Key key = plain("a");
    PreparedCommit late =
        store.prepare(
            commit(LogCases.lines(1), List.of(Commit.Change.insert(key, new Allowance(1)))));

    assertThat(late.settle()).isFalse();
    assertThat(lands(late)).isFalse();
    assertThat(late.settle()).isFalse();
    assertThat(store.load(List.of(key))).isEmpty();
  }

  @Test
  void aLargeValueComesBackWhole() {
    Entry large =
        insert(
            Key.of(Receipt.KIND, "large"), receipt("바\"\\\u0000".repeat(60_000), clock.millis()));
    restart();
    assertThat(large.equals(store.load(List.of(large.key())).get(large.key()))).isTrue();
  }

  @Test
  void aLoadSeesAllOfACommitOrNoneOfIt() {
    List<Key> keys = List.of(Sample.ITEM.key("a"), Sample.ORDER.key("z"));
    send(
        commit(
            Commit.Change.insert(keys.get(0), Sample.ITEM.value(1)),
            Commit.Change.insert(keys.get(1), Sample.ORDER.value(1))));
    CompletableFuture<Void> writer =
        CompletableFuture.runAsync(
            () -> {
              for (int i = 0; i < crowd(100); i++) {
                send(
                    commit(
                        store.load(keys).values().stream()
                            .map(old -> replace(old, old.value()))
                            .toArray(Commit.Change[]::new)));
              }
            });

    do {
      assertThat(store.load(keys).values().stream().map(Entry::stamp).distinct()).hasSize(1);
    } while (!writer.isDone());
    writer.join();
  }

  @Test
  void aSnapshotStaysAsItWas() {
    Entry old = insert(plain("a"), new Allowance(1));
    send(
        commit(
            LogCases.lines(1),
            List.of(Commit.Change.insert(Sample.ITEM.key("a"), Sample.ITEM.value(1)))));
    Optional<Snapshot> offered = store.snapshot();
    assumeTrue(offered.isPresent(), "this store gives no snapshot");

    try (Snapshot snapshot = offered.get()) {
      send(
          commit(
              LogCases.lines(2),
              List.of(delete(old), Commit.Change.insert(plain("b"), new Allowance(2)))));

      assertThat(snapshot.load(List.of(plain("a"), plain("b"))).values()).containsExactly(old);
      assertThat(snapshot.scan(Range.Prefixed.all(Allowance.KIND), 10)).containsExactly(old);
      assertThat(snapshot.readLog(1, 10).segments())
          .extracting(segment -> segment.events().count())
          .containsExactly(1);
    }
  }
}
