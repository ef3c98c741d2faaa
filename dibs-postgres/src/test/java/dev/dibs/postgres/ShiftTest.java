package dev.dibs.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dibs.Dibs;
import dev.dibs.NewOrder;
import dev.dibs.Settings;
import dev.dibs.internal.notes.Note;
import dev.dibs.internal.pools.PoolState;
import dev.dibs.internal.stock.HistoryPage;
import dev.dibs.internal.stock.ItemState;
import dev.dibs.store.Commit;
import dev.dibs.store.Entity;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.PackedEvents;
import dev.dibs.store.Range;
import dev.dibs.store.Shift;
import dev.dibs.store.Shiftable;
import dev.dibs.store.Store;
import dev.dibs.store.StoreException;
import dev.dibs.testkit.ManualClock;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Holds the SQL of shifts to the rules in Java, which the simulation checks. The shifts are those
 * of a real sale, and are sent again after rivals have moved every total.
 */
class ShiftTest {
  private static final Duration HOLD = Duration.ofMinutes(1);
  private static final Key A = ItemState.key("a");
  private static final Key B = ItemState.key("b");
  private static final Key P = PoolState.key("p");
  private static final Key Q = PoolState.key("q");
  private static final List<Key> ALL = List.of(A, B, P, Q);

  /** One item, several items and pools each have a function of their own. */
  private static final List<List<Key>> CARTS = List.of(List.of(A), List.of(A, B), List.of(P, Q));

  private final ManualClock clock = new ManualClock();
  @AutoClose private final ScratchSchema schema = new ScratchSchema();
  private final Store store = schema.store().useInstanceClock().build();

  @AutoClose
  private final Dibs dibs = Dibs.builder(store).clock(clock).backgroundSweeps(false).build();

  private Map<Key, Entry> beforeSale = Map.of();
  private Map<Key, Entry> afterSale = Map.of();
  private long commitId;

  @BeforeEach
  void sell() {
    dibs.stock().create("a", 100).orThrow();
    dibs.stock().create("b", 200).orThrow();
    dibs.pools().addUnits("p", IntStream.range(0, 30).mapToObj(n -> "u" + n).toList()).orThrow();
    dibs.pools().addUnits("q", IntStream.range(0, 50).mapToObj(n -> "u" + n).toList()).orThrow();
    beforeSale = store.load(ALL);
    dibs.orders().place(ofEach("sale", 1)).orThrow();
    afterSale = store.load(ALL);
  }

  private static NewOrder ofEach(String id, int n) {
    return NewOrder.withId(id).line("a", n).line("b", 2L * n).anyOf("p", n).anyOf("q", 2L * n);
  }

  private void letRivalsMoveEveryTotal() throws SQLException {
    dibs.orders().place(ofEach("held", 3).holdFor(HOLD)).orThrow();
    try (Connection connection = schema.connect()) {
      connection.setAutoCommit(false);
      dibs.in(connection).orders().place(ofEach("reserved", 5)).orThrow();
      connection.rollback();
    }
  }

  @Test
  void eachBoundRefusesATotalThatIsOneBeyondIt() throws SQLException {
    letRivalsMoveEveryTotal();

    for (List<Key> cart : CARTS) {
      for (Key key : cart) {
        for (int gauge = 0; gauge < value(beforeSale, key).gauges(); gauge++) {
          List<Commit.Change> tooLow = withinTightBounds(cart);
          shiftOf(tooLow.get(cart.indexOf(key))).lowest()[gauge]++;
          shiftOf(tooLow.get(cart.indexOf(key))).highest()[gauge]++;
          assertRefused(tooLow);

          List<Commit.Change> tooHigh = withinTightBounds(cart);
          shiftOf(tooHigh.get(cart.indexOf(key))).lowest()[gauge]--;
          shiftOf(tooHigh.get(cart.indexOf(key))).highest()[gauge]--;
          assertRefused(tooHigh);
        }
      }
    }
  }

  @Test
  void withinItsBoundsItMovesTheTotalsThatItFindsAndFilesItsPageThere() throws SQLException {
    letRivalsMoveEveryTotal();

    for (List<Key> cart : CARTS) {
      Map<Key, Entry> found = store.load(cart);
      List<Commit.Change> changes = withinTightBounds(cart);

      send(changes);

      for (Commit.Change change : changes) {
        Key key = change.key();
        Shiftable moved = value(found, key).shifted(value(beforeSale, key), value(afterSale, key));
        assertThat(store.load(cart)).containsEntry(key, new Entry(key, -commitId, moved));
        Entity page = shiftOf(change).page();
        if (page != null) {
          Commit.Change filed = moved.endingHere(key, page);
          assertThat(store.load(List.of(filed.key())).values())
              .extracting(Entry::value)
              .containsExactly(filed.value());
        }
      }
    }
  }

  @Test
  void otherSettingsRefuseIt() {
    dibs.stock().update("a", Settings.none().perBuyerLimit(1)).orThrow();
    dibs.pools().update("q", Settings.none().perBuyerLimit(1)).orThrow();

    CARTS.forEach(cart -> assertRefused(withinTightBounds(cart)));
  }

  @Test
  void anotherItemOfTheSameSkuRefusesIt() {
    dibs.orders().idempotencyKey("k").ship("sale").orThrow();
    dibs.stock().delete("a").orThrow();
    dibs.stock().create("a", 100).orThrow();

    assertRefused(withinTightBounds(List.of(A)));
    assertRefused(withinTightBounds(List.of(A, B)));
  }

  @Test
  void aNoteIsNotSettledTwice() throws SQLException {
    dibs.orders().place(NewOrder.withId("noted").line("a", 1).holdFor(HOLD)).orThrow();
    try (Connection connection = schema.connect()) {
      connection.setAutoCommit(false);
      dibs.in(connection).orders().confirm("noted").orThrow();
      connection.commit();
    }
    Entry note = store.scan(Range.Prefixed.all(Note.KIND), 1).get(0);
    beforeSale = store.load(ALL);
    clock.advance(Duration.ofSeconds(1));
    dibs.sweep().orThrow();
    afterSale = store.load(ALL);
    Commit.Change gone =
        new Commit.Change(Commit.Op.DELETE, note.key(), note.stamp(), note.value(), null);

    // First with nothing held that it could confirm, and then with enough.
    assertRefused(List.of(withinTightBounds(List.of(A)).get(0), gone));
    letRivalsMoveEveryTotal();
    assertRefused(List.of(withinTightBounds(List.of(A)).get(0), gone));
  }

  /** Returns the sale's shifts, with bounds that admit the present totals and no others. */
  private List<Commit.Change> withinTightBounds(List<Key> cart) {
    Map<Key, Entry> present = store.load(cart);
    List<Commit.Change> changes = new ArrayList<>();
    for (Key key : cart) {
      Shiftable now = value(present, key);
      long[] gauges = IntStream.range(0, now.gauges()).mapToLong(now::gauge).toArray();
      changes.add(
          new Commit.Change(
              Commit.Op.SHIFT,
              key,
              Objects.requireNonNull(beforeSale.get(key)).stamp(),
              value(beforeSale, key),
              value(afterSale, key),
              new Shift(gauges, gauges.clone(), pageOfTheSale(key))));
    }
    return changes;
  }

  private @Nullable Entity pageOfTheSale(Key key) {
    return key.kind() == ItemState.KIND
        ? store.scan(Range.Prefixed.under(HistoryPage.KIND, key.path()), 2).get(1).value()
        : null;
  }

  private void assertRefused(List<Commit.Change> changes) {
    Map<Key, Entry> before = store.load(ALL);

    assertThatThrownBy(() -> send(changes))
        .isInstanceOfSatisfying(
            StoreException.class,
            e -> assertThat(e.problem()).isEqualTo(StoreException.Problem.CONFLICT));

    assertThat(store.load(ALL)).isEqualTo(before);
  }

  private void send(List<Commit.Change> changes) {
    store
        .prepare(new Commit(++commitId, store.now(), Long.MAX_VALUE, changes, PackedEvents.NONE))
        .send();
  }

  private static Shiftable value(Map<Key, Entry> entries, Key key) {
    return (Shiftable) Objects.requireNonNull(entries.get(key)).value();
  }

  private static Shift shiftOf(Commit.Change change) {
    return Objects.requireNonNull(change.shift());
  }
}
