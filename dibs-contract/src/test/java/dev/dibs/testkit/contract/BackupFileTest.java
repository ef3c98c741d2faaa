package dev.dibs.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dibs.Actions;
import dev.dibs.Backup;
import dev.dibs.Dibs;
import dev.dibs.Event;
import dev.dibs.NewOrder;
import dev.dibs.Outcome;
import dev.dibs.Paging;
import dev.dibs.store.Budget;
import dev.dibs.store.Commit;
import dev.dibs.store.Store;
import dev.dibs.store.StoreException;
import dev.dibs.testkit.ManualClock;
import dev.dibs.testkit.MemoryStore;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What holds for the backup file whatever the store: damage, versions and small budgets. */
class BackupFileTest {
  private static final Budget SMALL = new Budget(20, 40_000, 4_000);
  private static final List<String> NAMES = IntStream.range(0, 600).mapToObj(i -> "n" + i).toList();

  @TempDir Path folder;

  private static byte[] backupOf(Consumer<Dibs> filler) throws IOException {
    try (Dibs dibs = Dibs.builder(new MemoryStore()).build()) {
      filler.accept(dibs);
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      dibs.backup(bytes);
      return bytes.toByteArray();
    }
  }

  private Path file(byte[] bytes) throws IOException {
    return Files.write(folder.resolve("dibs.backup"), bytes);
  }

  /** Returns the store with a small budget, showing each commit to {@code watcher} first. */
  private static Store small(MemoryStore store, Consumer<Commit> watcher) {
    return (Store)
        Proxy.newProxyInstance(
            Store.class.getClassLoader(),
            new Class<?>[] {Store.class},
            (proxy, method, arguments) -> {
              if (method.getName().equals("prepare")) {
                watcher.accept((Commit) arguments[0]);
              }
              return method.getName().equals("budget") ? SMALL : method.invoke(store, arguments);
            });
  }

  @Test
  void aCutOrAChangedByteIsNoticed() throws IOException {
    byte[] sound = backupOf(SampleShop::fill);
    for (int at = 0; at < sound.length; at += at < 30 || at > sound.length - 30 ? 1 : 7) {
      Path cut = file(Arrays.copyOf(sound, at));
      assertThatThrownBy(() -> Backup.verify(cut)).hasMessageContaining("ends too early");
      byte[] changed = sound.clone();
      changed[at] = (byte) ~changed[at];
      try {
        Backup.verify(file(changed));
      } catch (IOException e) {
        assertThat(e).hasMessageContaining(at < 8 ? "not a Dibs" : at < 12 ? "upgrade" : "damaged");
        continue;
      }
      // Some bytes of gzip say nothing, and some say the same thing in another way.
      assertThat(contents(changed)).as("byte %d", at).isEqualTo(contents(sound));
    }
  }

  private static byte[] contents(byte[] backup) throws IOException {
    try (InputStream in =
        new GZIPInputStream(new ByteArrayInputStream(backup, 12, backup.length))) {
      return in.readAllBytes();
    }
  }

  @Test
  void aDamagedFileWritesNothing() throws IOException {
    byte[] sound = backupOf(SampleShop::fill);
    Path cut = file(Arrays.copyOf(sound, sound.length - 1));
    AtomicInteger commits = new AtomicInteger();
    Store target = small(new MemoryStore(), commit -> commits.incrementAndGet());

    assertThatThrownBy(() -> Dibs.builder(target).restore(cut)).isInstanceOf(IOException.class);
    assertThat(commits).hasValue(0);
  }

  @Test
  void aRestoreCutOffAtEveryCommitStaysWithinTheBudgetAndRepeatsNothing() throws IOException {
    Path file =
        file(
            backupOf(
                dibs ->
                    dibs.batch(NAMES.stream().map(sku -> Actions.stock().create(sku, 1)).toList())
                        .forEach(Outcome::orThrow)));
    MemoryStore target = new MemoryStore();
    AtomicInteger commits = new AtomicInteger();
    Consumer<Commit> everyThirdFails =
        commit -> {
          long bytes = commit.changes().stream().mapToLong(c -> c.value().encode().length).sum();
          assertThat(SMALL.fits(commit.changes().size(), bytes + commit.events().lines().length))
              .isTrue();
          if (commits.incrementAndGet() % 3 == 0) {
            throw new StoreException(StoreException.Problem.REJECTED, "cut off");
          }
        };
    for (boolean finished = false; !finished; ) {
      try {
        Dibs.builder(small(target, everyThirdFails)).restore(file);
        finished = true;
      } catch (StoreException e) {
        assertThat(e).hasMessageContaining("cut off");
      }
    }

    assertThat(commits).hasValueGreaterThan(60);
    try (Dibs dibs = Dibs.builder(target).build()) {
      assertThat(dibs.events().read(Paging.first(1_000)).orThrow().events())
          .extracting(Event::subject)
          .isEqualTo(NAMES);
      assertThat(dibs.audit().orThrow().items()).isEqualTo(NAMES.size());
      assertThat(dibs.audit().orThrow().problems()).isEmpty();
    }
  }

  private static List<String> toldBy(Dibs dibs) {
    return dibs.events().read(Paging.first(1_000)).orThrow().events().stream()
        .map(event -> event.subject() + " " + event.at() + " " + event.data())
        .toList();
  }

  @Test
  void theEventsOfLoneCallersShareCommitsAndKeepTheirTimesThroughTwoRestores() throws IOException {
    ManualClock clock = new ManualClock();
    ByteArrayOutputStream backup = new ByteArrayOutputStream();
    List<String> told;
    try (Dibs dibs = Dibs.builder(new MemoryStore()).clock(clock).build()) {
      for (String name : NAMES) {
        dibs.counters().add("visits", name.length()).orThrow();
        clock.advance(Duration.ofSeconds(1));
      }
      told = toldBy(dibs);
      dibs.backup(backup);
    }
    for (int restores = 0; restores < 2; restores++) {
      MemoryStore target = new MemoryStore();
      Dibs.builder(target).clock(clock).restore(file(backup.toByteArray()));
      try (Dibs dibs = Dibs.builder(target).clock(clock).build()) {
        assertThat(toldBy(dibs)).hasSameSizeAs(NAMES).isEqualTo(told);
        assertThat(target.log().read(1, 1_000).segments())
            .as("about one a minute")
            .hasSizeBetween(9, 10);
        backup.reset();
        dibs.backup(backup);
      }
    }
  }

  @Test
  void aHoldThatTheStoreCouldNeverExpireIsRefusedBeforeAnythingIsWritten() throws IOException {
    Path file =
        file(
            backupOf(
                dibs -> {
                  dibs.pools().addUnits("hall", NAMES).orThrow();
                  dibs.orders()
                      .place(NewOrder.withId("big").anyOf("hall", 30).holdFor(Duration.ofHours(1)))
                      .orThrow();
                }));
    AtomicInteger commits = new AtomicInteger();
    Store target = small(new MemoryStore(), commit -> commits.incrementAndGet());

    assertThatThrownBy(() -> Dibs.builder(target).restore(file))
        .hasMessage("the backup holds order 'big', which is too large for this store");
    assertThat(commits).hasValue(0);
  }
}
