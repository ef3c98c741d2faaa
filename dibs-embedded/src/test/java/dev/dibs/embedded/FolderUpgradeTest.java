package dev.dibs.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dibs.Actions;
import dev.dibs.Dibs;
import dev.dibs.Outcome;
import dev.dibs.internal.counters.CounterState;
import dev.dibs.internal.upgrade.Migration;
import dev.dibs.internal.upgrade.Migrations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderUpgradeTest {
  private static final List<String> NAMES = IntStream.range(0, 200).mapToObj(i -> "c" + i).toList();
  private static final int NEXT = Migrations.SHARED.format() + 1;

  @TempDir Path folder;

  private Dibs open(Migrations migrations) {
    return Dibs.builder(new EmbeddedStore(folder, 0, migrations)).build();
  }

  @Test
  void anUpgradeThatWasCutOffShutsOutTheOldReleaseAndGoesOn() {
    try (Dibs dibs = open(Migrations.SHARED)) {
      dibs.batch(NAMES.stream().map(name -> Actions.counters().add(name, 1)).toList())
          .forEach(Outcome::orThrow);
    }
    AtomicInteger edits = new AtomicInteger();
    Migrations next =
        Migrations.SHARED.and(
            new Migration(
                NEXT,
                Set.of(CounterState.KIND),
                (key, json) -> {
                  if (edits.incrementAndGet() == 150) {
                    throw new IllegalStateException("cut off");
                  }
                  json.put("value", 7);
                }));

    assertThatThrownBy(() -> open(next)).hasMessage("cut off");
    assertThatThrownBy(() -> open(Migrations.SHARED)).hasMessageContaining("version " + NEXT);

    try (Dibs dibs = open(next)) {
      assertThat(NAMES).allMatch(name -> dibs.counters().get(name).orThrow().value() == 7);
    }
    int all = edits.get();
    assertThat(all).isLessThan(NAMES.size() + 100);
    open(next).close();
    assertThat(edits).hasValue(all);
  }

  /** Format 1 locked nothing but RocksDB. */
  @Test
  void aFolderIsNotUpgradedUnderARunningInstanceOfFormat1() throws IOException {
    Path format = Files.writeString(folder.resolve("DIBS-FORMAT"), "1\n");
    Database running = Database.open(folder);
    try {
      assertThatThrownBy(() -> open(Migrations.SHARED)).hasMessageContaining("in use");
      assertThat(format).hasContent("1");
    } finally {
      running.close();
    }

    open(Migrations.SHARED).close();
    assertThat(format).hasContent(String.valueOf(Migrations.SHARED.format()));
  }
}
