package dev.dibs.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dibs.Code;
import dev.dibs.Dibs;
import dev.dibs.NewOrder;
import dev.dibs.Paging;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A copy of a folder that is open is what a kill would leave of it. */
class DamagedLogTest {
  private static final int SALES = 50;
  private static final int COMMITS = SALES + 1;

  @TempDir Path live;
  @TempDir Path killed;

  /** The log as it was once one more sale, which the killed store never answered, was written. */
  private byte[] longerLog = {};

  private String cursor = "";

  private static Dibs open(EmbeddedStore store) {
    return Dibs.builder(store).backgroundSweeps(false).build();
  }

  private static void sell(Dibs dibs, String id) {
    dibs.orders().place(NewOrder.withId(id).line("sku", 1)).orThrow();
  }

  private static long sold(Dibs dibs) {
    assertThat(dibs.audit().orThrow().problems()).isEmpty();
    return dibs.stock().get("sku").orThrow().sold();
  }

  private static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }

  private static Path log(Path folder) throws IOException {
    return files(folder).stream()
        .filter(file -> file.toString().endsWith(".log"))
        .max(Comparator.naturalOrder())
        .orElseThrow();
  }

  private void damageLog(UnaryOperator<byte[]> damage) throws IOException {
    Files.write(log(killed), damage.apply(Files.readAllBytes(log(killed))));
  }

  private void flipBitAt(double share) throws IOException {
    damageLog(
        log -> {
          log[(int) (share * (log.length - 1))] ^= 4;
          return log;
        });
  }

  @BeforeEach
  void sellAndKill() throws IOException {
    try (Dibs dibs = open(EmbeddedStore.at(live))) {
      dibs.stock().create("sku", 100).orThrow();
      for (int i = 0; i < SALES; i++) {
        sell(dibs, "o" + i);
      }
      cursor = dibs.events().read(Paging.first(SALES - 5)).orThrow().next();
      for (Path file : files(live)) {
        Files.copy(file, killed.resolve(file.getFileName()));
      }
      sell(dibs, "unanswered");
      longerLog = Files.readAllBytes(log(live));
    }
  }

  private void assertRefused(EmbeddedStore store, long commits) {
    assertThatThrownBy(() -> open(store))
        .hasMessageContainingAll(
            "write-ahead log", "damaged", "--accept-loss-up-to " + commits + " ");
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.2, 0.5, 1})
  void aFlippedBitStopsEveryStartAndChangesNothing(double where) throws IOException {
    flipBitAt(where);
    List<Path> before = files(killed);

    assertRefused(EmbeddedStore.at(killed), COMMITS);
    assertRefused(EmbeddedStore.at(killed), COMMITS);

    assertThat(files(killed)).isEqualTo(before);
    flipBitAt(where);
    try (Dibs mended = open(EmbeddedStore.at(killed))) {
      assertThat(sold(mended)).isEqualTo(SALES);
    }
  }

  @Test
  void aLogThatWasCutOrDeletedStopsTheStart() throws IOException {
    damageLog(log -> Arrays.copyOf(log, log.length / 2));
    assertRefused(EmbeddedStore.at(killed), COMMITS);
    Files.delete(log(killed));
    assertRefused(EmbeddedStore.at(killed), COMMITS);
  }

  /** A recycled file goes on with what it held before. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aTornTailRecoversUnaided(boolean recycled) throws IOException {
    damageLog(
        log -> {
          int torn = (log.length + longerLog.length) / 2;
          byte[] left = Arrays.copyOf(longerLog, recycled ? torn + 5_000 : torn);
          System.arraycopy(log, 100, left, torn, left.length - torn);
          return left;
        });
    try (Dibs dibs = open(EmbeddedStore.at(killed))) {
      assertThat(sold(dibs)).isEqualTo(SALES);
    }
  }

  @Test
  void anAcceptedLossStandsForThatLossAlone() throws IOException {
    flipBitAt(0.5);
    assertRefused(EmbeddedStore.at(killed).acceptLossUpTo(1_000), COMMITS);
    long kept;
    try (Dibs dibs = open(EmbeddedStore.at(killed).acceptLossUpTo(COMMITS))) {
      kept = sold(dibs);
      assertThat(kept).isBetween(1L, SALES - 1L);
      assertThat(dibs.events().read(Paging.first().after(cursor)).code())
          .isEqualTo(Code.CURSOR_EXPIRED);
    }
    try (Dibs dibs = open(EmbeddedStore.at(killed))) {
      sell(dibs, "next");
      assertThat(sold(dibs)).isEqualTo(kept + 1);
    }

    flipBitAt(0.9);
    assertRefused(EmbeddedStore.at(killed).acceptLossUpTo(COMMITS), COMMITS + 2);
  }

  @Test
  void aDamagedCountRaisesNoFalseAlarm() throws IOException {
    byte[] count = Files.readAllBytes(killed.resolve("DIBS-COMMITS"));
    count[3] ^= 1;
    Files.write(killed.resolve("DIBS-COMMITS"), count);
    try (Dibs dibs = open(EmbeddedStore.at(killed))) {
      assertThat(sold(dibs)).isEqualTo(SALES);
    }
  }
}
