package dev.dibs.race;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.dibs.servers.LocalPostgres;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class RaceCommandTest {
  private static final String SCHEMAS =
      "SELECT nspname FROM pg_namespace WHERE nspname !~ '^(pg_|information_)' ORDER BY 1";

  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();
  @TempDir Path folder;

  @Test
  void onPostgresOnlyTheBrokenRecipesOversellAndTheUsersDataIsUntouched() throws Exception {
    String url = LocalPostgres.shared().newDatabase();
    query(url, "CREATE TABLE items AS SELECT 'item-0' AS sku, 7 AS stock");
    query(url, "CREATE SCHEMA dibs; CREATE TABLE dibs.items AS TABLE items");
    Path page = folder.resolve("race.html");

    int exit =
        race(
            "--stock=301 --buyers=200 --quantity=3 --connections=6 --warm-up=0 --json",
            "--html=" + page,
            "--store=" + url);

    assertThat(exit).as(err.toString()).isZero();
    JsonNode results = new ObjectMapper().readTree(out.toString()).required("results");
    assertThat(results.findValuesAsText("name"))
        .containsExactly(
            "check then update",
            "WHERE stock > 0",
            "FOR UPDATE",
            "advisory lock",
            "conditional UPDATE",
            "version check",
            "single statement",
            "Dibs, version-check",
            "Dibs, row-lock",
            "Dibs, advisory-lock",
            "Dibs, conditional-update",
            "Dibs");
    assertThat(results.get(0).required("oversold").asLong()).isPositive();
    assertThat(results.get(1).required("oversold").asLong()).isEqualTo(2);
    assertThat(results.get(5).required("retries").asLong()).isPositive();
    assertThat(results)
        .filteredOn(result -> !result.required("kind").asText().equals("broken"))
        .hasSize(10)
        .allSatisfy(
            result -> {
              assertThat(result.required("sold").asLong()).isEqualTo(300);
              assertThat(result.required("oversold").asLong()).isZero();
              assertThat(result.required("refused").asLong()).isEqualTo(100);
              assertThat(result.required("checkoutsPerSecond").asLong()).isPositive();
              assertThat(result.required("p50Millis").asDouble())
                  .isPositive()
                  .isLessThanOrEqualTo(result.required("p99Millis").asDouble());
            });
    assertThat(err.toString()).contains("[1/12] check then update", "[12/12] Dibs");
    assertThat(Files.readString(page))
        .contains("<dt>WHERE stock &gt; 0</dt>", "Checkouts a second", "--share: 1.0000")
        .doesNotContain("{{", "<script", "href=", "src=", "url(", "jdbc:");
    assertThat(query(url, SCHEMAS)).containsExactly("dibs", "public");
    assertThat(query(url, "SELECT relname FROM pg_stat_user_tables")).hasSize(2);
    assertThat(query(url, "SELECT stock FROM items UNION ALL SELECT stock FROM dibs.items"))
        .containsExactly("7", "7");
  }

  @Test
  void aFolderIsRacedInScratchSpaceAndLeftAsItWas() throws Exception {
    Path store = Files.createDirectory(folder.resolve("store"));
    Path mine = Files.writeString(store.resolve("CURRENT"), "mine");
    Path json = folder.resolve("race.json");

    int exit =
        race(
            "--stock=100 --buyers=2000 --quantity=1 --items=3 --warm-up=0.05",
            "--store=" + store,
            "--json=" + json);

    assertThat(exit).as(err.toString()).isZero();
    assertThat(out.toString())
        .containsPattern("at once +sold +oversold +retries +checkouts/s +p50 ms +p99 ms")
        .containsPattern("check then update +8 +[\\d,]+ +[1-9]")
        .containsPattern("lock per item +\\d+ +300 +0 ")
        .containsPattern("Dibs +1,024 +300 +0 ");
    assertThat(new ObjectMapper().readTree(json.toFile()).required("results")).hasSize(3);
    assertThat(store.toFile().list()).containsExactly("CURRENT");
    assertThat(mine).hasContent("mine");
  }

  @ParameterizedTest
  @CsvSource({"--blocking, blocking, 12", "--transaction, in_transaction, 4"})
  void everyContenderSellsWholeCartsInTheUsersShape(String option, String callers, int atOnce)
      throws Exception {
    String url = LocalPostgres.shared().newDatabase();

    int exit =
        race(
            "--items=3 --lines=3 --skewed --stock=20 --quantity=2 --buyers=30 --in-flight=12",
            "--instances=2",
            "--connections=4",
            "--warm-up=0",
            "--json",
            option,
            "--store=" + url);

    assertThat(exit).as(err.toString()).isZero();
    JsonNode report = new ObjectMapper().readTree(out.toString());
    assertThat(report.required("callers").asText()).isEqualTo(callers);
    assertThat(report.required("instances").asInt()).isEqualTo(2);
    assertThat(report.at("/results/11/atOnce").asInt()).isEqualTo(atOnce);
    assertThat(report.required("results"))
        .filteredOn(result -> !result.required("kind").asText().equals("broken"))
        .hasSize(10)
        .allSatisfy(
            result -> {
              assertThat(result.required("sold").asLong()).isEqualTo(60);
              assertThat(result.required("refused").asLong()).isEqualTo(20);
            });
    assertThat(query(url, SCHEMAS)).containsExactly("public");
  }

  @Test
  void theEmbeddedStoreRacesCartsFromBlockingCallers() {
    assertThat(race("--items=5 --lines=2 --blocking --buyers=50 --in-flight=8 --warm-up=0"))
        .as(err.toString())
        .isZero();
    assertThat(out.toString())
        .contains("want 3 each of 2 different items", "embedded store; blocking callers")
        .containsPattern("lock per item +\\d+ +300 +0 ")
        .containsPattern("Dibs +8 +300 +0 ");
  }

  @Test
  void withNoStoreItSaysHowToRacePostgres() {
    assertThat(race("--buyers=10 --in-flight=1 --warm-up=0")).as(err.toString()).isZero();
    assertThat(out.toString()).contains("embedded store").containsPattern("Dibs +1 +30 +0 ");
    assertThat(err.toString()).contains("dibs race --store 'jdbc:postgresql://");
  }

  @Test
  void anInterruptedRaceRemovesItsSchema() throws Exception {
    String url = LocalPostgres.shared().newDatabase();
    FutureTask<Integer> exit = new FutureTask<>(() -> race("--warm-up=60", "--store=" + url));
    Thread racer = new Thread(exit);
    racer.start();
    while (query(url, SCHEMAS).size() < 2 && racer.isAlive()) {
      Thread.sleep(10);
    }

    racer.interrupt();

    assertThat(exit.get()).isEqualTo(130);
    assertThat(query(url, SCHEMAS)).containsExactly("public");
  }

  @ParameterizedTest
  @CsvSource({
    "--buyers=0, --buyers must be from 1",
    "--delay=NaN, --delay must be from 0 to 100",
    "--delay=1, --delay needs a PostgreSQL --store",
    "--instances=2, --instances needs a PostgreSQL --store",
    "--transaction, --transaction needs a PostgreSQL --store",
    "--instances=0, --instances must be from 1 to 100",
    "--instances=4 --in-flight=3, no caller: raise --in-flight from 3",
    "--instances=4 --transaction --connections=3, no caller: raise --connections from 3",
    "--lines=3 --items=2, --lines 3 needs --items of 3 or more",
    "--skewed, --skewed needs --items of 2 or more",
    "--json --html, --json and --html need different files",
    "--html=no/such/folder.html, --html cannot write",
    "--store=postgres://me:secret@127.0.0.1/shop, must be a folder or a jdbc:postgresql://",
    "--store=jdbc:postgresql://me:secret@127.0.0.1/shop, not a valid URL",
    "--store=jdbc:postgresql://127.0.0.1:port/shop?password=secret, not a valid URL",
  })
  void badOptionsAreRefusedBeforeTheRace(String options, String message) {
    assertThat(race(options)).isEqualTo(2);
    assertThat(err.toString()).contains(message).doesNotContain("secret", "[1/");
  }

  private int race(String options, String... more) {
    List<String> args = new ArrayList<>(List.of(options.split(" ")));
    args.addAll(List.of(more));
    return new CommandLine(new RaceCommand())
        .setOut(new PrintWriter(out))
        .setErr(new PrintWriter(err))
        .execute(args.toArray(String[]::new));
  }

  private static List<String> query(String url, String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      List<String> values = new ArrayList<>();
      if (statement.execute(sql)) {
        ResultSet rows = statement.getResultSet();
        while (rows.next()) {
          values.add(rows.getString(1));
        }
      }
      return values;
    }
  }
}
