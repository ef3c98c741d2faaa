package dev.dibs.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dibs.Actions;
import dev.dibs.Backup;
import dev.dibs.Code;
import dev.dibs.Dibs;
import dev.dibs.Event;
import dev.dibs.Item;
import dev.dibs.LocationSettings;
import dev.dibs.NewOrder;
import dev.dibs.Paging;
import dev.dibs.Put;
import dev.dibs.RecordKey;
import dev.dibs.Settings;
import dev.dibs.store.Store;
import dev.dibs.store.StoreException;
import dev.dibs.testkit.MemoryStore;
import dev.dibs.testkit.contract.FaultyStore.Fate;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Backups out of the store and into it. The other side is a store in memory. */
abstract class BackupCases extends ShopCases {

  private Dibs inMemory(MemoryStore data) {
    return Dibs.builder(data).clock(clock).backgroundSweeps(false).build();
  }

  private static Path backUp(Dibs source, Path folder) throws IOException {
    Path file = Files.createTempFile(folder, "dibs", ".backup");
    try (OutputStream out = Files.newOutputStream(file)) {
      source.backup(out);
    }
    return file;
  }

  private Path sampleBackup(Path folder) throws IOException {
    try (Dibs source = inMemory(new MemoryStore())) {
      SampleShop.fill(source);
      // Events this far apart are restored in commits of their own.
      for (int i = 0; i < 3; i++) {
        clock.advance(Duration.ofSeconds(61));
        source.counters().add("minutes", 1).orThrow();
      }
      return backUp(source, folder);
    }
  }

  private void restore(Path file, Store target) throws IOException {
    dibs.close();
    Dibs.builder(target).clock(clock).restore(file);
  }

  private static List<String> withoutCursors(List<Event> events) {
    return events.stream().map(event -> event.toString().replace(event.cursor(), "")).toList();
  }

  private static final RecordKey RECORD = RecordKey.of("fruit", "banana");

  /** Changes an item, a pool and an order by a sale, and then an order and a record directly. */
  private static void changeAllThatHasATag(Dibs shop, int quantity) {
    done(shop.orders().place(NewOrder.withId("late").line("boot", quantity).unit("seats", "1B")));
    done(shop.orders().extend("cart", HOLD.multipliedBy(1 + quantity)));
    done(shop.records().put(RECORD, Put.of(Map.of("left", quantity)).overwrite()));
  }

  private static List<String> tags(Dibs shop) {
    return List.of(
        shop.stock().get("boot").orThrow().etag(),
        shop.pools().get("seats").orThrow().etag(),
        shop.orders().get("cart").orThrow().etag(),
        shop.records().get(RECORD).orThrow().etag());
  }

  @Test
  void locationsAndTheQueueOfBackordersSurvive(@TempDir Path folder) throws IOException {
    Path file;
    Item before;
    try (Dibs source = inMemory(new MemoryStore())) {
      done(source.stock().create(SKU, 1));
      done(source.stock().addLocation(SKU, "north", 0, LocationSettings.none().backorderLimit(5)));
      done(source.orders().place(purchase("first", 2)));
      done(source.orders().place(purchase("second", 1)));
      before = source.stock().get(SKU).orThrow();
      file = backUp(source, folder);
    }
    restore(file, fixture.connect());
    restart();

    assertThat(item()).isEqualTo(before);
    done(dibs.stock().idempotencyKey(key()).adjustAt(SKU, "north", 1, null));
    refused(Code.OUT_OF_STOCK, once().ship("second"));
    done(once().ship("first"));
  }

  @Test
  void aWaitingListSurvives(@TempDir Path folder) throws IOException {
    Path file;
    try (Dibs source = inMemory(new MemoryStore())) {
      done(source.stock().create(SKU, 0));
      for (String id : List.of("z", "a")) {
        done(source.orders().place(QueueCases.patient(purchase(id, 1))));
      }
      file = backUp(source, folder);
    }
    restore(file, fixture.connect());
    restart();

    adjust(1);
    assertThat(order("z").ahead()).isNull();
    assertThat(order("a").ahead()).isZero();
  }

  @Test
  void aTagFromAfterTheBackupNeverMatchesAgain(@TempDir Path folder) throws IOException {
    Path file;
    List<String> kept;
    List<String> lost;
    String lostOrder;
    try (Dibs source = inMemory(new MemoryStore())) {
      done(source.stock().create("boot", 10));
      done(source.pools().addUnits("seats", List.of("1A", "1B")));
      done(source.orders().place(NewOrder.withId("cart").line("boot", 1).holdFor(HOLD)));
      done(source.records().put(RECORD, Map.of("left", 0)));
      kept = tags(source);
      file = backUp(source, folder);
      changeAllThatHasATag(source, 1);
      lost = tags(source);
      lostOrder = source.orders().get("late").orThrow().etag();
    }
    restore(file, fixture.connect());
    restart();
    assertThat(tags(dibs)).isEqualTo(kept);

    changeAllThatHasATag(dibs, 2);

    Settings paused = Settings.none().paused(true);
    refused(Code.VERSION_CONFLICT, dibs.stock().ifMatch(lost.get(0)).update("boot", paused));
    refused(Code.VERSION_CONFLICT, dibs.pools().ifMatch(lost.get(1)).update("seats", paused));
    refused(Code.VERSION_CONFLICT, dibs.orders().ifMatch(lost.get(2)).confirm("cart"));
    refused(Code.VERSION_CONFLICT, dibs.records().ifMatch(lost.get(3)).delete(RECORD));
    refused(
        Code.VERSION_CONFLICT, dibs.orders().ifMatch(lostOrder).idempotencyKey("k").refund("late"));
    advance(HOLD.multipliedBy(4));
    refused(Code.VERSION_CONFLICT, dibs.orders().ifMatch(lost.get(2)).confirmOrRetake("cart"));
  }

  @Test
  void aRestoredStoreCarriesOnWhereTheBackupStopped(@TempDir Path folder) throws IOException {
    MemoryStore data = new MemoryStore();
    List<Event> told;
    String etag;
    Path file;
    try (Dibs source = inMemory(data)) {
      SampleShop.fill(source);
      SampleShop.addUnsettledNote(source, data);
      // More than one commit of a store with a small budget.
      source
          .batch(names("x", 120).stream().map(sku -> Actions.stock().create(sku, 1)).toList())
          .forEach(ShopCases::done);
      told = source.events().read(Paging.first(1_000)).orThrow().events();
      etag = source.stock().get("boot").orThrow().etag();
      file = backUp(source, folder);
    }
    clock.advance(HOLD);
    restore(file, fixture.connect());
    restart();

    assertThat(withoutCursors(events())).isEqualTo(withoutCursors(told));
    SampleShop.assertIntact(dibs);
    assertThat(dibs.stock().get("sock").orThrow().committed()).isEqualTo(3);
    assertThat(dibs.stock().get("boot").orThrow().etag()).isEqualTo(etag);
    refused(Code.CURSOR_EXPIRED, dibs.events().read(Paging.first().after(told.get(3).cursor())));
    advance(SampleShop.LIFE);
    assertThat(dibs.stock().get("boot").orThrow().held()).isZero();
    assertThat(dibs.leases().acquire("job", "third", HOLD).orThrow().token()).isEqualTo(3);
  }

  @Test
  void aBackupDuringASaleIsConsistentOrRefused(@TempDir Path folder) throws IOException {
    SampleShop.fill(dibs);
    stock(1_000);
    CompletableFuture<Void> sale =
        CompletableFuture.runAsync(() -> names("o", crowd(200)).forEach(id -> buy(id, 1)));
    await("the sale starts", () -> item().sold() > 0);
    Path file;
    try {
      file = backUp(dibs, folder);
    } catch (StoreException refusal) {
      assertThat(store.snapshot()).as("%s", refusal).isEmpty();
      assertThat(refusal).hasMessageContaining("changed while it was read");
      sale.join();
      file = backUp(dibs, folder);
    }
    sale.join();

    MemoryStore copy = new MemoryStore();
    Backup backup = Dibs.builder(copy).clock(clock).restore(file);
    try (Dibs restored = inMemory(copy)) {
      SampleShop.assertIntact(restored);
      List<Event> events = restored.events().read(Paging.first(1_000)).orThrow().events();
      assertThat(events).hasSize((int) backup.events());
      assertThat(events.stream().filter(event -> event.subject().matches("o[0-9]+")))
          .hasSize((int) restored.stock().get(SKU).orThrow().sold());
    }
  }

  @Test
  void aWriteAfterABackupBeganIsLeftOutOrHasItRefused(@TempDir Path folder) throws IOException {
    ByteArrayOutputStream interrupting =
        new ByteArrayOutputStream() {
          @Override
          public synchronized void write(byte[] bytes, int offset, int length) {
            if (!dibs.leases().check("job", 1).isDone()) {
              dibs.leases().acquire("job", "late", HOLD).orThrow();
            }
            super.write(bytes, offset, length);
          }
        };
    try {
      dibs.backup(interrupting);
    } catch (StoreException refusal) {
      assertThat(store.snapshot()).as("%s", refusal).isEmpty();
      return;
    }
    Path file = Files.write(folder.resolve("dibs.backup"), interrupting.toByteArray());
    assertThat(Backup.verify(file).entries()).isZero();
  }

  @Test
  void aStoreThatIsNotEmptyIsLeftAlone(@TempDir Path folder) throws IOException {
    Path file = sampleBackup(folder);
    dibs.counters().add("mine", 1).orThrow();
    fixture.catchUp();

    assertThatThrownBy(() -> restore(file, fixture.connect())).hasMessageContaining("not empty");
    restart();
    refused(Code.NOT_FOUND, dibs.stock().get("boot"));
  }

  @Test
  void aHalfFinishedRestoreIsNotServedAndGoesOnWhenRunAgain(@TempDir Path folder)
      throws IOException {
    Path file = sampleBackup(folder);
    Path other = sampleBackup(folder);
    FaultyStore dying = new FaultyStore(fixture.connect());
    List<Fate> fates = List.of(Fate.LANDS, Fate.REPLY_LOST, Fate.REQUEST_LOST, Fate.LANDS);
    dying.commits(
        number -> {
          if (number == fates.size()) {
            throw new StoreException(StoreException.Problem.REJECTED, "the disk is full");
          }
          return fates.get(number);
        });
    assertThatThrownBy(() -> restore(file, dying)).hasMessageContaining("the disk is full");

    assertThatThrownBy(this::restart).hasMessageContaining("has not finished");
    assertThatThrownBy(() -> restore(other, fixture.connect()))
        .hasMessageContaining("another backup");
    restore(file, fixture.connect());
    restart();
    assertThat(events()).hasSize((int) Backup.verify(file).events());
    SampleShop.assertIntact(dibs);
  }
}
