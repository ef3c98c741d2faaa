package dev.dibs.server.ops;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dibs.Dibs;
import dev.dibs.embedded.EmbeddedStore;
import dev.dibs.postgres.PostgresStore;
import dev.dibs.servers.LocalPostgres;
import dev.dibs.store.Store;
import dev.dibs.testkit.ManualClock;
import dev.dibs.testkit.MemoryStore;
import dev.dibs.testkit.contract.SampleShop;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.postgresql.ds.PGSimpleDataSource;

/** Writes a {@link SampleShop} as this release stores it. */
final class Samples {
  private static final Path SQL = Path.of("../dibs-postgres/src/main/resources/dev/dibs/postgres");

  private final ManualClock clock = new ManualClock();
  private final Path target;
  private final Path scratch;
  private final Path shop;

  Samples(Path target, Path scratch) {
    this.target = target;
    this.scratch = scratch;
    this.shop = scratch.resolve("shop.backup");
  }

  void write(String schema) throws IOException, SQLException {
    Files.createDirectories(target);
    try (Dibs dibs = builder(new MemoryStore()).build();
        OutputStream file = Files.newOutputStream(shop)) {
      SampleShop.fill(dibs);
      dibs.backup(file);
    }
    writeBackup();
    writeEmbedded();
    writePostgres(schema);
  }

  private Dibs.Builder builder(Store store) {
    return Dibs.builder(store).clock(clock).backgroundSweeps(false);
  }

  /** Starts from a backup and runs once on a wrong clock, since each leaves an entry of its own. */
  private void fill(Supplier<Store> connect) throws IOException {
    builder(connect.get()).restore(shop);
    clock.advance(SampleShop.LIFE.negated());
    builder(connect.get()).backgroundSweeps(true).build().close();
    clock.advance(SampleShop.LIFE);
    Store store = connect.get();
    try (Dibs dibs = builder(store).build()) {
      SampleShop.addFormat2(dibs, clock);
      SampleShop.addUnsettledNote(dibs, store);
    }
  }

  private void writeBackup() throws IOException {
    MemoryStore store = new MemoryStore();
    fill(store::shared);
    try (Dibs dibs = builder(store.shared()).build();
        OutputStream file = Files.newOutputStream(target.resolve("shop.backup"))) {
      dibs.backup(file);
    }
  }

  private void writeEmbedded() throws IOException {
    Path folder = scratch.resolve("embedded");
    fill(() -> EmbeddedStore.at(folder));
    try (ZipOutputStream zip =
        new ZipOutputStream(Files.newOutputStream(target.resolve("embedded.zip")))) {
      for (Path file : filesIn(folder, "(?!LOG|LOCK|OPTIONS).*")) {
        zip.putNextEntry(new ZipEntry(file.getFileName().toString()));
        Files.copy(file, zip);
      }
    }
  }

  private void writePostgres(String schema) throws IOException, SQLException {
    PGSimpleDataSource database = new PGSimpleDataSource();
    database.setUrl(LocalPostgres.shared().newDatabase());
    fill(() -> PostgresStore.builder(database).schema(schema).useInstanceClock().build());

    List<String> script = new ArrayList<>();
    script.add("CREATE SCHEMA %1$s; SET search_path = %1$s;".formatted(schema));
    for (Path folder : List.of(SQL, SQL.resolve("functions"))) {
      for (Path file : filesIn(folder, "[0-9].*")) {
        script.add(Files.readString(file));
      }
    }
    database.setCurrentSchema(schema);
    try (Connection connection = database.getConnection()) {
      script.addAll(contents(connection));
    }
    try (OutputStream file =
        new GZIPOutputStream(Files.newOutputStream(target.resolve("postgres.sql.gz")))) {
      file.write(String.join("\n", script).getBytes(UTF_8));
    }
  }

  /** Returns the statements that give a new schema the rows and sequences of this one. */
  private static List<String> contents(Connection connection) throws SQLException {
    List<String> statements = new ArrayList<>();
    String tables = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema ORDER BY 1";
    for (String table : column(connection, tables)) {
      statements.add("DELETE FROM " + table + ";");
      String rows = "SELECT format('INSERT INTO @ SELECT (%L::@).*;', t) FROM @ t";
      statements.addAll(column(connection, rows.replace("@", table)));
    }
    statements.addAll(
        column(
            connection,
            "SELECT format('SELECT setval(%L, %s);', sequencename, last_value) FROM pg_sequences"
                + " WHERE last_value IS NOT NULL"));
    return statements;
  }

  private static List<String> column(Connection connection, String query) throws SQLException {
    List<String> values = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      while (rows.next()) {
        values.add(rows.getString(1));
      }
    }
    return values;
  }

  private static List<Path> filesIn(Path folder, String pattern) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.getFileName().toString().matches(pattern)).sorted().toList();
    }
  }
}
