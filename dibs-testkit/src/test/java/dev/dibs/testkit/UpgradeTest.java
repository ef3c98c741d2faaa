package dev.dibs.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dibs.Actions;
import dev.dibs.Dibs;
import dev.dibs.Outcome;
import dev.dibs.internal.counters.CounterState;
import dev.dibs.internal.upgrade.FormatMark;
import dev.dibs.internal.upgrade.Migration;
import dev.dibs.internal.upgrade.Migrations;
import dev.dibs.internal.upgrade.Upgradable;
import dev.dibs.internal.upgrade.Upgrade;
import dev.dibs.store.Decoder;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Range;
import dev.dibs.store.StoreException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The mechanism that the stores share, with made-up formats that change counters. */
class UpgradeTest {
  private static final int COUNTERS = 300;
  private static final Migrations SECOND = new Migrations(1, List.of()).and(turning(2, 1, 10));
  private static final Migrations THIRD = SECOND.and(turning(3, 10, 100));

  private final MemoryStore store = new MemoryStore();
  private final AtomicInteger entriesRead = new AtomicInteger();
  private FormatMark mark = FormatMark.of(1);

  private static Migration turning(int format, long from, long to) {
    return new Migration(
        format,
        Set.of(CounterState.KIND),
        (key, json) -> {
          if (json.path("value").asLong() == from) {
            json.put("value", to);
          }
        });
  }

  @BeforeEach
  void fill() {
    try (Dibs dibs = Dibs.builder(store).build()) {
      dibs.batch(
              IntStream.range(0, COUNTERS)
                  .mapToObj(i -> Actions.counters().add("c" + i, 1))
                  .toList())
          .forEach(Outcome::orThrow);
    }
  }

  /** Runs {@code afterScan} between the reading of each page and its commit. */
  private void upgrade(Migrations migrations, Runnable afterScan) {
    Upgrade.run(
        migrations,
        store,
        new Upgradable() {
          @Override
          public String name() {
            return "the store";
          }

          @Override
          public FormatMark mark() {
            return mark;
          }

          @Override
          public void replaceMark(FormatMark expected, FormatMark next) {
            mark = mark.equals(expected) ? next : mark;
          }

          @Override
          public List<Entry> scan(Range.Prefixed range, int limit, Decoder decoder) {
            List<Entry> page =
                store.scan(range, limit).stream().map(e -> reread(e, decoder)).toList();
            afterScan.run();
            entriesRead.addAndGet(page.size());
            return page;
          }
        });
  }

  private static Entry reread(Entry entry, Decoder decoder) {
    byte[] json = entry.value().encode();
    return new Entry(entry.key(), entry.stamp(), decoder.decode(entry.key(), json, 0, json.length));
  }

  private void cutOffAfterTwoPages(Migrations migrations) {
    AtomicInteger pages = new AtomicInteger();
    Runnable crash =
        () -> {
          if (pages.incrementAndGet() > 2) {
            throw new IllegalStateException("cut off");
          }
        };
    assertThatThrownBy(() -> upgrade(migrations, crash)).hasMessage("cut off");
  }

  private List<Long> values() {
    return store.scan(Range.Prefixed.all(CounterState.KIND), COUNTERS + 1).stream()
        .map(entry -> ((CounterState) entry.value()).value())
        .toList();
  }

  @Test
  void anUpgradeThatWasCutOffGoesOnWhereItStopped() {
    long events = store.log().read(1, 1_000).segments().size();
    cutOffAfterTwoPages(THIRD);
    assertThat(values()).contains(1L, 100L);
    assertThatThrownBy(() -> upgrade(SECOND, () -> {}))
        .hasMessageContainingAll("format version 3", "upgrade Dibs");

    upgrade(THIRD, () -> {});

    assertThat(values()).hasSize(COUNTERS).containsOnly(100L);
    assertThat(entriesRead).hasValue(COUNTERS);
    assertThat(mark).isEqualTo(FormatMark.of(3));
    assertThat(store.log().read(1, 1_000).segments()).hasSize((int) events);
  }

  @Test
  void aLaterReleaseFinishesWhatAnEarlierOneBegan() {
    cutOffAfterTwoPages(SECOND);
    upgrade(THIRD, () -> {});
    assertThat(values()).containsOnly(100L);
  }

  @Test
  void stepsThatAStoreHasBehindItAreLeftOut() {
    mark = FormatMark.of(2);
    upgrade(THIRD, () -> {});
    assertThat(values()).containsOnly(1L);
  }

  @Test
  void anInstanceThatWasOvertakenUndoesNothing() {
    upgrade(
        SECOND,
        () -> {
          upgrade(SECOND, () -> {});
          try (Dibs quicker = Dibs.builder(store).build()) {
            quicker.counters().add("c0", 5).orThrow();
          }
        });

    assertThat(values()).startsWith(15L, 10L).containsOnly(15L, 10L);
    assertThat(mark).isEqualTo(FormatMark.of(2));
  }

  @Test
  void aPassingOutageIsWaitedOut() {
    AtomicInteger scans = new AtomicInteger();
    upgrade(
        SECOND,
        () -> {
          if (scans.incrementAndGet() % 3 == 0) {
            throw new StoreException(StoreException.Problem.UNAVAILABLE, "throttled");
          }
        });
    assertThat(values()).containsOnly(10L);
  }

  @Test
  void aStepSeesAValueThatThisReleaseCouldNotRead() {
    Migration renaming =
        new Migration(
            2, Set.of(CounterState.KIND), (key, json) -> json.set("value", json.remove("n")));
    byte[] old = "{\"n\":7,\"version\":1}".getBytes(StandardCharsets.UTF_8);

    assertThat(
            new Migrations(2, List.of(renaming))
                .decoderOf(1)
                .decode(Key.of(CounterState.KIND, "c"), old, 0, old.length))
        .isEqualTo(new CounterState(7, 1, null));
  }
}
