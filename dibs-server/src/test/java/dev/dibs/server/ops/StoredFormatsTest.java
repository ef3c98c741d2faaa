package dev.dibs.server.ops;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Dibs;
import dev.dibs.embedded.EmbeddedStore;
import dev.dibs.internal.catalogue.Catalogue;
import dev.dibs.internal.stock.Format1Note;
import dev.dibs.postgres.PostgresStore;
import dev.dibs.servers.LocalPostgres;
import dev.dibs.store.Kind;
import dev.dibs.store.Range;
import dev.dibs.store.Store;
import dev.dibs.testkit.ManualClock;
import dev.dibs.testkit.MemoryStore;
import dev.dibs.testkit.contract.SampleShop;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Opens what format version 1 wrote: a {@link SampleShop} with an unsettled note. Users have such
 * data, so when a test here fails, add a migration and leave the samples as they are.
 */
class StoredFormatsTest {
  private static final Path SAMPLES = Path.of("src/test/resources/format-1");

  /** The note of format 1 is split into those of today, 'm', when its store is opened. */
  private static final String KINDS = "ihomapukclrz";

  private final ManualClock clock = new ManualClock();

  @Test
  void anEmbeddedStore(@TempDir Path folder) throws IOException {
    try (ZipInputStream zip =
        new ZipInputStream(Files.newInputStream(SAMPLES.resolve("embedded.zip")))) {
      for (ZipEntry file = zip.getNextEntry(); file != null; file = zip.getNextEntry()) {
        Files.copy(zip, folder.resolve(file.getName()));
      }
    }
    assertServes(EmbeddedStore.at(folder), KINDS);
  }

  @Test
  void aPostgresSchema() throws IOException, SQLException {
    DataSource database = LocalPostgres.shared().dataSource();
    try (InputStream sql =
            new GZIPInputStream(Files.newInputStream(SAMPLES.resolve("postgres.sql.gz")));
        Connection connection = database.getConnection();
        Statement statement = connection.createStatement()) {
      statement.execute(new String(sql.readAllBytes(), UTF_8));
    }
    assertServes(
        PostgresStore.builder(database).schema("format_1").useInstanceClock().build(), KINDS);
  }

  @Test
  void aBackupFile() throws IOException {
    MemoryStore store = new MemoryStore();
    Dibs.builder(store).clock(clock).restore(SAMPLES.resolve("shop.backup"));
    // A restore settles notes.
    assertServes(store, KINDS.replace("m", ""));
  }

  private void assertServes(Store store, String kinds) {
    try (Dibs dibs = Dibs.builder(store).clock(clock).backgroundSweeps(false).build()) {
      for (int i = 0; i < kinds.length(); i++) {
        Kind kind = Catalogue.KINDS.of(kinds.charAt(i));
        assertThat(store.scan(Range.Prefixed.all(kind), 1)).as("%s", kind).isNotEmpty();
      }
      assertThat(store.scan(Range.Prefixed.all(Format1Note.KIND), 1)).isEmpty();
      SampleShop.assertIntact(dibs);

      dibs.orders().idempotencyKey("late").refund("noted").orThrow();
      clock.advance(SampleShop.LIFE);
      dibs.sweep().orThrow();
      assertThat(dibs.stock().get("sock").orThrow().available()).isEqualTo(4);
      assertThat(dibs.stock().get("boot").orThrow().held()).isZero();
      assertThat(dibs.audit().orThrow().problems()).isEmpty();
    }
  }
}
