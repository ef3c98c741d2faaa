package dev.dibs.server.ops;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Dibs;
import dev.dibs.embedded.EmbeddedStore;
import dev.dibs.internal.catalogue.Catalogue;
import dev.dibs.internal.stock.Format1Note;
import dev.dibs.internal.upgrade.Migrations;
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
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Opens what each format wrote: a {@link SampleShop} with an unsettled note. Users have the data of
 * a released format, so when its test fails, add a migration and leave the samples as they are.
 */
@ParameterizedClass
// The kinds that an open store holds. By then the note of format 1 has become an 'm'.
@CsvSource({"1, ihomapukclrz", "2, ihwomagpukclrtz"})
class StoredFormatsTest {
  private final int format;
  private final String kinds;
  private final Path samples;
  private final ManualClock clock = new ManualClock();

  StoredFormatsTest(int format, String kinds) {
    this.format = format;
    this.kinds = kinds;
    this.samples = samplesOf(format);
  }

  private static Path samplesOf(int format) {
    return Path.of("src/test/resources/format-" + format);
  }

  @BeforeAll
  static void writeIfAsked(@TempDir Path scratch) throws IOException, SQLException {
    if (SampleShop.samplesAreDue()) {
      int current = Migrations.SHARED.format();
      new Samples(samplesOf(current), scratch).write("format_" + current);
    }
  }

  @Test
  void anEmbeddedStore(@TempDir Path folder) throws IOException {
    try (ZipInputStream zip =
        new ZipInputStream(Files.newInputStream(samples.resolve("embedded.zip")))) {
      for (ZipEntry file = zip.getNextEntry(); file != null; file = zip.getNextEntry()) {
        Files.copy(zip, folder.resolve(file.getName()));
      }
    }
    assertServes(EmbeddedStore.at(folder), kinds);
  }

  @Test
  void aPostgresSchema() throws IOException, SQLException {
    DataSource database = LocalPostgres.shared().dataSource();
    try (InputStream sql =
            new GZIPInputStream(Files.newInputStream(samples.resolve("postgres.sql.gz")));
        Connection connection = database.getConnection();
        Statement statement = connection.createStatement()) {
      statement.execute(new String(sql.readAllBytes(), UTF_8));
    }
    assertServes(
        PostgresStore.builder(database).schema("format_" + format).useInstanceClock().build(),
        kinds);
  }

  @Test
  void aBackupFile() throws IOException {
    MemoryStore store = new MemoryStore();
    Dibs.builder(store).clock(clock).restore(samples.resolve("shop.backup"));
    // A restore settles notes, and a backup leaves out the store's record of its clock.
    assertServes(store, kinds.replaceAll("[mt]", ""));
  }

  private void assertServes(Store store, String expected) {
    try (Dibs dibs = Dibs.builder(store).clock(clock).backgroundSweeps(false).build()) {
      for (int i = 0; i < expected.length(); i++) {
        Kind kind = Catalogue.KINDS.of(expected.charAt(i));
        assertThat(store.scan(Range.Prefixed.all(kind), 1)).as("%s", kind).isNotEmpty();
      }
      assertThat(store.scan(Range.Prefixed.all(Format1Note.KIND), 1)).isEmpty();
      SampleShop.assertIntact(dibs);

      dibs.orders().idempotencyKey("late").refund("noted").orThrow();
      if (format >= 2) {
        SampleShop.assertFormat2(dibs, clock);
      }
      clock.advance(SampleShop.LIFE);
      dibs.sweep().orThrow();
      assertThat(dibs.stock().get("sock").orThrow().available()).isEqualTo(4);
      assertThat(dibs.stock().get("boot").orThrow().held()).isZero();
      assertThat(dibs.audit().orThrow().problems()).isEmpty();
    }
  }
}
