package dev.dibs.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dibs.Code;
import dev.dibs.Dibs;
import dev.dibs.Event;
import dev.dibs.NewOrder;
import dev.dibs.Outcome;
import dev.dibs.Paging;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Upgrades of a schema, by Dibs and by hand, and what they do to instances that are running. */
@Timeout(120)
class MigrationTest {
  private static final Path FILES = Path.of("src/main/resources/dev/dibs/postgres");
  private static final String UPGRADED = "upgraded past this instance";

  /** How format 1 adds an entry inside a caller's transaction, whose patience is a minute. */
  private static final String OLD_COMMIT =
      """
      SELECT dibs.commit_batch(7, 0, 9223372036854775807, 60000, '{}', '{}', '{}', 0, '{}', '{}',
        '{}', '{}', '{}', '{alate}', '{0}', '{NULL}', '{1}', '{}', '{}', '{}', 0, '')""";

  private final ScratchDatabase database = new ScratchDatabase();

  private void createFormat1(String owner) throws IOException {
    database.sql(
        "CREATE SCHEMA dibs AUTHORIZATION %s; SET ROLE %1$s; SET search_path = dibs;"
                .formatted(owner)
            + Files.readString(FILES.resolve("001-tables.sql"))
            + Files.readString(Path.of("src/test/resources/format-1/functions.sql"))
            + "INSERT INTO items VALUES (5, 5, 1, 0, 0, 10, 0, 0, 0, 0, 0, 0, 'sneaker', '{}')");
  }

  /** Returns the files that match each pattern, as a shell would list them for {@code cat}. */
  private static String byHand(String... patterns) throws IOException {
    StringBuilder script = new StringBuilder("SET search_path = dibs;");
    for (String pattern : patterns) {
      var matcher = FILES.getFileSystem().getPathMatcher("glob:" + pattern);
      try (Stream<Path> all = Files.walk(FILES)) {
        for (Path file : all.filter(f -> matcher.matches(FILES.relativize(f))).sorted().toList()) {
          script.append(Files.readString(file));
        }
      }
    }
    return script.toString();
  }

  private static String upgradeByHand() throws IOException {
    return byHand("begin-upgrade.sql", "002-upgrade.sql", "functions/*.sql");
  }

  private static List<String> definition(ScratchDatabase of) {
    return of.sql(
        """
        WITH r AS (SELECT * FROM pg_class WHERE relnamespace = 'dibs'::regnamespace)
        SELECT concat_ws(' ', relname, relkind, relreplident, reloptions, pg_get_indexdef(oid),
                         pg_get_viewdef(oid)) FROM r
        UNION ALL SELECT concat_ws(' ', relname, attnum, attname, atttypid::regtype, attnotnull,
                                   attstorage, attcollation, pg_get_expr(adbin, adrelid))
          FROM r JOIN pg_attribute ON attrelid = r.oid AND attnum > 0
          LEFT JOIN pg_attrdef ON (adrelid, adnum) = (attrelid, attnum)
        UNION ALL SELECT conname || pg_get_constraintdef(oid) FROM pg_constraint
          WHERE connamespace = 'dibs'::regnamespace
        UNION ALL SELECT pg_get_functiondef(oid) FROM pg_proc WHERE pronamespace = 'dibs'::regnamespace
        UNION ALL SELECT f::text FROM dibs.format f
        ORDER BY 1""");
  }

  private static void sell(Dibs.Builder builder, String order) {
    try (Dibs dibs = builder.build()) {
      dibs.orders().place(NewOrder.withId(order).line("sneaker", 1)).orThrow();
      assertThat(dibs.events().read(Paging.first(100)).orThrow().events()).isNotEmpty();
      dibs.sweep().orThrow();
      dibs.ping().orThrow();
    }
  }

  private static CompletableFuture<Void> inThread(Runnable task) {
    return CompletableFuture.runAsync(task, runnable -> new Thread(runnable).start());
  }

  @Test
  void everyWayLeadsToTheSameSchema() throws IOException {
    ScratchDatabase fresh = new ScratchDatabase();
    fresh.open().close();
    List<String> expected = definition(fresh);

    createFormat1("postgres");
    database.open().close();
    assertThat(definition(database)).isEqualTo(expected);

    database.sql("DROP SCHEMA dibs CASCADE");
    createFormat1("postgres");
    database.sql(upgradeByHand());
    assertThat(definition(database)).isEqualTo(expected);

    database.sql(
        "DROP SCHEMA dibs CASCADE; CREATE SCHEMA dibs;"
            + byHand("001-*.sql", "002-upgrade.sql", "functions/*.sql"));
    assertThat(definition(database)).isEqualTo(expected);
  }

  @Test
  void instancesThatStartTogetherUpgradeOnce() throws IOException {
    createFormat1("postgres");
    IntStream.range(0, 5)
        .mapToObj(i -> inThread(() -> sell(database.dibs("postgres"), "o" + i)))
        .toList()
        .forEach(CompletableFuture::join);
    assertThat(database.sql("SELECT sold FROM dibs.items")).containsExactly("5");
  }

  @Test
  void aUserWhoMayNotUpgradeIsToldWhatToApplyAndKeepsAllRights() throws IOException {
    String owner = database.newUser("owner");
    String app = database.newUser("app");
    createFormat1(owner);
    database.sql(
        """
        GRANT USAGE ON SCHEMA dibs TO %1$s;
        GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA dibs TO %1$s;
        GRANT USAGE ON ALL SEQUENCES IN SCHEMA dibs TO %1$s;
        REVOKE ALL ON ALL FUNCTIONS IN SCHEMA dibs FROM PUBLIC;
        GRANT EXECUTE ON ALL FUNCTIONS IN SCHEMA dibs TO %1$s"""
            .formatted(app));

    assertThatThrownBy(database.dibs(app)::build)
        .hasMessageContainingAll("from format 1 to 2", "by hand", "002-upgrade.sql");
    database.sql(upgradeByHand());

    sell(database.dibs(app), "o");
    assertThat(
            database.sql(
                """
                SELECT DISTINCT concat_ws(' ', proowner::regrole, has_function_privilege('public', oid, 'EXECUTE'))
                FROM pg_proc WHERE pronamespace = 'dibs'::regnamespace"""))
        .containsExactly(owner + " f");
    assertThatThrownBy(() -> database.sql(upgradeByHand())).hasMessageContaining("has format 2");
  }

  @Test
  void usersViewsAndFunctionsAndPublicationsStay() throws IOException {
    createFormat1("postgres");
    database.sql(
        """
        CREATE VIEW stock AS SELECT * FROM dibs.items;
        CREATE VIEW sales AS SELECT * FROM dibs.orders JOIN dibs.history h USING (version);
        CREATE FUNCTION dibs.settle(invoice text) RETURNS text LANGUAGE sql AS 'SELECT invoice';
        CREATE PUBLICATION everything FOR ALL TABLES""");

    sell(database.dibs("postgres"), "o");

    assertThat(database.sql("SELECT sold FROM stock")).containsExactly("1");
    assertThat(database.sql("SELECT dibs.settle('mine') FROM (SELECT count(*) FROM sales) s"))
        .containsExactly("mine");
    assertThat(database.sql("SELECT functions FROM dibs.format").get(0))
        .contains("settle(bigint,bigint)")
        .doesNotContain("settle(text)");
  }

  @Test
  void anUpgradeGivesWayToALongTransactionAndTheNextStartRepeatsIt()
      throws IOException, SQLException {
    createFormat1("postgres");
    try (Connection report = database.connect()) {
      report.setAutoCommit(false);
      String pid = ScratchDatabase.sql(report, "TABLE dibs.orders; SELECT pg_backend_pid()").get(0);

      assertThatThrownBy(database::open)
          .hasMessageContainingAll("from format 1 to 2", "other transactions", pid, "try again");
      database.sql(OLD_COMMIT + "; DELETE FROM dibs.entries");
    }
    sell(database.dibs("postgres"), "o");
  }

  @Test
  void aStepThatFailsLeavesTheOldFormatWhole() throws IOException {
    createFormat1("postgres");
    database.sql("CREATE VIEW clock AS SELECT dibs.clock_micros()");
    List<String> before = definition(database);

    assertThatThrownBy(database::open).hasMessageContainingAll("clock_micros", "depend on it");
    assertThat(definition(database)).isEqualTo(before);

    database.sql("DROP VIEW clock");
    sell(database.dibs("postgres"), "o");
  }

  @Test
  void format1IsFencedEvenInMidCall() throws IOException, SQLException {
    createFormat1("postgres");
    database.sql("INSERT INTO dibs.log VALUES (1, -1, 0, 0, '')");
    List<String> writes = List.of(OLD_COMMIT, "SELECT dibs.number_log(NULL)");
    List<CompletableFuture<Void>> waiting;
    try (Connection upgrade = database.connect()) {
      upgrade.setAutoCommit(false);
      ScratchDatabase.sql(upgrade, upgradeByHand());
      waiting = writes.stream().map(call -> inThread(() -> database.sql(call))).toList();
      database.await("SELECT pid FROM pg_locks WHERE NOT granted", 2);
      upgrade.commit();
    }

    for (CompletableFuture<Void> call : waiting) {
      assertThatThrownBy(call::join).hasMessageContaining(UPGRADED);
    }
    for (String call : writes) {
      assertThatThrownBy(() -> database.sql(call)).hasMessageContaining(UPGRADED);
    }
    assertThatThrownBy(() -> database.sql("SELECT * FROM dibs.load_keys('{}', '{zping}')"))
        .hasMessageContaining(UPGRADED);
    assertThat(database.sql("SELECT key FROM dibs.entries")).isEmpty();
  }

  @Test
  void cursorsAndTagsOfFormat1WorkWhileTheirHistoryIsIntact() throws IOException {
    createFormat1("postgres");
    database.sql(
        """
        INSERT INTO dibs.log VALUES (11, 1, 0, 2, convert_to(
          '["item.created","a",1,0,{}]' || chr(10) || '["item.created","b",1,0,{}]' || chr(10), 'UTF8'));
        UPDATE dibs.feed SET next_position = 2""");
    try (Dibs dibs = database.open()) {
      dibs.stock().ifMatch("\"5-1\"").idempotencyKey("k").adjust("sneaker", 1).orThrow();

      assertThat(dibs.events().read(Paging.first().after("1-1")).orThrow().events())
          .extracting(Event::subject)
          .containsExactly("b", "sneaker");
      assertThat(dibs.events().read(Paging.first().after("2-0")).orThrow().events()).hasSize(1);
      // Format 1 can have handed these out only in a history that this schema has lost.
      assertThat(dibs.events().read(Paging.first().after("3-0")).code())
          .isEqualTo(Code.CURSOR_EXPIRED);
    }
  }

  @Test
  void aRunningInstanceStopsWritingOnceItsSchemaIsAhead() {
    try (Dibs dibs = database.dibs("postgres").timeout(Duration.ofSeconds(1)).build()) {
      database.sql(
          "UPDATE dibs.format SET version = 99; INSERT INTO dibs.log VALUES (1, -1, 0, 0, '')");

      List<Outcome<?>> outcomes =
          List.of(
              dibs.stock().create("sneaker", 1),
              dibs.events().latestCursor(),
              dibs.sweep(),
              dibs.ping());

      for (Outcome<?> outcome : outcomes) {
        assertThat(outcome.code()).isEqualTo(Code.UNAVAILABLE);
        assertThat(outcome.toString()).contains(UPGRADED);
      }
    }
    assertThat(database.sql("SELECT sku FROM dibs.items")).isEmpty();
    assertThat(database.sql("SELECT position FROM dibs.log")).containsExactly("-1");
  }
}
