package dev.dibs.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Action;
import dev.dibs.Actions;
import dev.dibs.NewOrder;
import dev.dibs.Outcome;
import dev.dibs.RecordKey;
import dev.dibs.StoredRecord;
import dev.dibs.Value;
import dev.dibs.internal.records.RecordState;
import dev.dibs.internal.transactions.Receipt;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Portion;
import dev.dibs.store.Range;
import dev.dibs.store.Snapshot;
import dev.dibs.store.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Reads that stop at a weight, and batches that outweigh one read. */
abstract class WeightCases extends RawCases {
  private static final int VIEW_BYTES = 10_000;

  /** More than one receipt weighs, and less than two. */
  private static final long LIMIT = 4L * VIEW_BYTES;

  private List<Entry> receipts() {
    return IntStream.range(0, 8)
        .mapToObj(
            i -> insert(Key.of(Receipt.KIND, "k" + i), receipt("x".repeat(VIEW_BYTES), i + 1)))
        .toList();
  }

  @Test
  void aLoadStopsAtItsWeightInTheOrderOfItsKeys() {
    List<Entry> all = receipts();
    List<Key> keys =
        List.of(
            all.get(5).key(),
            plain("absent"),
            all.get(2).key(),
            all.get(7).key(),
            all.get(0).key(),
            all.get(1).key(),
            all.get(6).key());

    for (Portion some : List.of(store.load(keys, LIMIT), store.loadEach(keys, LIMIT))) {
      assertThat(some).isEqualTo(new Portion(List.of(all.get(5), all.get(2)), true));
      assertThat(some.covered(keys)).isEqualTo(3);
    }
    assertThat(store.load(keys, 1)).isEqualTo(new Portion(List.of(all.get(5)), true));
    assertThat(store.load(keys, Portion.BYTES).covered(keys)).isEqualTo(keys.size());
    assertThat(store.loadWithParts(keys, List.of(), LIMIT)).isEmpty();
    assertThat(store.loadWithParts(keys, List.of(), Portion.BYTES)).contains(store.load(keys));
  }

  @Test
  void aScanStopsAtItsWeightAndTheRestFollows() {
    List<Entry> all = receipts();

    assertReadInPairs(store, all);
    store
        .snapshot()
        .ifPresent(
            opened -> {
              try (Snapshot snapshot = opened) {
                assertReadInPairs(snapshot, all);
              }
            });
  }

  private static void assertReadInPairs(Source source, List<Entry> all) {
    for (Range whole : List.of(Range.Prefixed.all(Receipt.KIND), Range.Due.by(Receipt.KIND, 99))) {
      List<Entry> read = new ArrayList<>();
      for (Range rest = whole; rest != null; ) {
        Portion page = source.scan(rest, 100, LIMIT);
        assertThat(page.entries()).hasSize(read.size() < all.size() ? 2 : 0);
        read.addAll(page.entries());
        rest = page.rest(rest, 100);
      }
      assertThat(read).isEqualTo(all);
    }
  }

  @Test
  void aBatchThatOutweighsOneLoadIsDecidedWholeAndInOrder() {
    int records = crowd(24);
    Value.Document value = Value.Document.EMPTY.with("text", "x".repeat(390_000));
    dibs.stock().create("sku", records).orThrow();
    List<Action<?>> actions = new ArrayList<>();
    for (int i = 0; i < records; i++) {
      RecordKey key = RecordKey.of("c", "k" + i);
      insert(RecordState.key(key), new RecordState(1, 1, 1, null, value));
      actions.add(Actions.records().get(key));
      actions.add(Actions.orders().place(NewOrder.withId("o" + i).line("sku", 1)));
    }

    List<Outcome<?>> outcomes = dibs.batch(actions);

    for (int i = 0; i < records; i++) {
      assertThat(((StoredRecord) outcomes.get(2 * i).orThrow()).key()).isEqualTo("k" + i);
      done(outcomes.get(2 * i + 1));
    }
    assertThat(dibs.stock().get("sku").orThrow().available()).isZero();
    assertThat(dibs.audit().orThrow().problems()).isEmpty();
  }
}
