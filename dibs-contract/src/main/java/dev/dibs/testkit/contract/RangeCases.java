package dev.dibs.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dibs.internal.orders.OrderState;
import dev.dibs.internal.pools.UnitState;
import dev.dibs.internal.stock.ItemState;
import dev.dibs.internal.transactions.Receipt;
import dev.dibs.store.Commit;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.PackedEvents;
import dev.dibs.store.Range;
import dev.dibs.store.Walk;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A store's ranges: by key, by tag and by due time. */
abstract class RangeCases extends RawCases {
  /** In the order of their UTF-8 bytes, which is neither Java's nor that of any language. */
  private static final List<String> NAMES =
      List.of(
          "%",
          "B",
          "_",
          "a",
          "a b",
          "a%",
          "a\\",
          "a_",
          "ab",
          "z",
          "é",
          "바나나",
          "Ａ",
          "😀",
          Character.toString(Character.MAX_CODE_POINT) + "x");

  private void insertUnits(String pool, List<String> units) {
    send(
        commit(
            PackedEvents.NONE,
            units.stream()
                .map(unit -> Commit.Change.insert(UnitState.key(pool, unit), UnitState.FREE))
                .toList()));
  }

  /** Reads in pages of two, so that each range has to resume. */
  private List<Key> keys(Range range) {
    List<Key> keys = new ArrayList<>();
    new Walk(store, range, 2).forEachWhile(entry -> keys.add(entry.key()));
    return keys;
  }

  @Test
  void rangesRunInTheOrderOfUtf8() {
    List.of("p", "p q", "o", "pp").forEach(pool -> insertUnits(pool, NAMES));
    List<String> reversed = new ArrayList<>(NAMES);
    Collections.reverse(reversed);

    assertThat(keys(Range.Prefixed.under(UnitState.KIND, "p")))
        .extracting(Key::part)
        .isEqualTo(NAMES);
    assertThat(keys(UnitState.free("p"))).extracting(Key::part).isEqualTo(NAMES);
    assertThat(keys(new Range.Prefixed(UnitState.KIND, "p" + Key.SEPARATOR, null, true)))
        .extracting(Key::part)
        .isEqualTo(reversed);
  }

  @Test
  void aPrefixIsPlainTextAndKeepsToItsKind() {
    send(
        commit(
            PackedEvents.NONE,
            NAMES.stream()
                .map(
                    name ->
                        Commit.Change.insert(ItemState.key(name), CommitCases.Sample.ITEM.value(1)))
                .toList()));
    insert(Key.of(Receipt.KIND, "a%"), receipt("{}", clock.millis()));

    for (String prefix : List.of("", "%", "_", "a", "a%", "a\\", "바", "😀", "nothing")) {
      assertThat(keys(new Range.Prefixed(ItemState.KIND, prefix, null, false)))
          .as("the keys that start with '%s'", prefix)
          .extracting(Key::path)
          .isEqualTo(NAMES.stream().filter(name -> name.startsWith(prefix)).toList());
    }
    assertThat(keys(new Range.Prefixed(ItemState.KIND, "z", ItemState.key("B"), false)))
        .containsExactly(ItemState.key("z"));
    assertThat(keys(new Range.Prefixed(ItemState.KIND, "B", ItemState.key("z"), false))).isEmpty();
  }

  @Test
  void theTagIndexFollowsEveryWrite() {
    Entry taken = insert(UnitState.key("p", "taken"), UnitState.FREE);
    Entry removed = insert(UnitState.key("p", "removed"), UnitState.FREE);
    Entry freed = insert(UnitState.key("p", "freed"), new UnitState("order"));

    long stamp =
        send(
            commit(
                replace(taken, new UnitState("order")),
                delete(removed),
                replace(freed, UnitState.FREE)));

    assertThat(store.scan(UnitState.free("p"), 10))
        .containsExactly(new Entry(freed.key(), stamp, UnitState.FREE));
  }

  @Test
  void theDueIndexRunsByTimeThenKeyAndFollowsEveryWrite() {
    long now = clock.millis();
    Entry postponed = due("postponed", now - 9);
    Entry removed = due("removed", now - 9);
    Entry advanced = due("advanced", now + 9);
    List.of("c", "a", "b").forEach(name -> due(name, now - 1));
    due("now", now);
    due("soon", now + 1);
    send(
        commit(
            replace(postponed, receipt("{}", now + 9)),
            delete(removed),
            replace(advanced, receipt("{}", now - 5))));

    assertThat(keys(Range.Due.by(Receipt.KIND, now)))
        .extracting(Key::path)
        .containsExactly("advanced", "a", "b", "c", "now");
    assertThat(keys(Range.Due.by(OrderState.KIND, now))).isEmpty();
  }

  @CanIgnoreReturnValue
  private Entry due(String name, long time) {
    return insert(Key.of(Receipt.KIND, name), receipt("{}", time));
  }
}
