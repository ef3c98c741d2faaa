package dev.dibs.server.ops;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Dibs;
import dev.dibs.embedded.EmbeddedStore;
import dev.dibs.internal.stock.ItemState;
import dev.dibs.servers.DibsProcess;
import dev.dibs.servers.DibsProcess.Exit;
import dev.dibs.servers.LocalPostgres;
import dev.dibs.store.Key;
import dev.dibs.store.Store;
import dev.dibs.testkit.contract.SampleShop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Audit, backup and restore through the packaged jar. */
class BackupIT {
  private static final String WRITER = "writer-0123456789";
  private static final String ADMIN = "admin-01234567890";

  @TempDir Path folder;

  private String path(String name) {
    return folder.resolve(name).toString();
  }

  private static void succeeds(String words, Exit exit) {
    assertThat(exit.status()).as(exit.err()).isZero();
    assertThat(exit.out()).contains(words);
  }

  private static void fails(String words, Exit exit) {
    assertThat(exit.status()).isEqualTo(1);
    assertThat(exit.err()).hasLineCount(1).contains(words);
  }

  @Test
  void aShopMovesFromAFolderToPostgresAndBack() {
    try (Dibs dibs = Dibs.builder(EmbeddedStore.at(folder.resolve("first"))).build()) {
      SampleShop.fill(dibs);
    }
    String postgres = LocalPostgres.shared().newDatabase();
    succeeds("Backed up", DibsProcess.run("backup", path("1.backup"), "--store", path("first")));
    fails(
        "there is no store in the schema dibs",
        DibsProcess.run("backup", path("1.backup"), "--replace", "--store", postgres));
    succeeds("Restored", DibsProcess.run("restore", path("1.backup"), "--store", postgres));

    try (DibsProcess server =
        DibsProcess.serve("--store", postgres, "--write-token", WRITER, "--admin-token", ADMIN)) {
      Map<String, String> admin = Map.of("DIBS_SERVER", server.url(), "DIBS_TOKEN", ADMIN);
      succeeds("consistent: 2 items, 1 pool and 4 orders", DibsProcess.run(admin, "audit"));
      succeeds("Backed up", DibsProcess.run(admin, "backup", path("2.backup")));
      String[] writer = {"Authorization", "Bearer " + WRITER};
      assertThat(server.send("GET", "/v1/backup", null, writer).statusCode()).isEqualTo(403);
      assertThat(server.send("GET", "/v1/audit", null, writer).body())
          .startsWith("{\"consistent\":true,\"problems\":[]");
    }

    succeeds("Restored", DibsProcess.run("restore", path("2.backup"), "--store", path("last")));
    fails("not empty", DibsProcess.run("restore", path("2.backup"), "--store", path("last")));
    try (Dibs dibs = Dibs.builder(EmbeddedStore.at(folder.resolve("last"))).build()) {
      SampleShop.assertIntact(dibs);
    }
  }

  @Test
  void anAuditNamesAWrongTotalAndFails() {
    Store store = EmbeddedStore.at(folder.resolve("shop"));
    try (Dibs dibs = Dibs.builder(store).build()) {
      SampleShop.fill(dibs);
      SampleShop.damage(store, Key.of(ItemState.KIND, "boot"), "onHand", 99);
    }
    Exit audit = DibsProcess.run("audit", "--store", path("shop"));

    fails("wrong totals", audit);
    assertThat(audit.out()).isEqualTo("item 'boot': onHand is 99, but 21 by its history\n");
  }

  @Test
  void mistakesLeaveNothingBehind() throws IOException {
    Path notes = Files.writeString(folder.resolve("notes.txt"), "not to be lost");
    String typo = path("typo");

    fails("exists", DibsProcess.run("backup", notes.toString(), "--store", typo));
    fails("no store", DibsProcess.run("backup", path("x.backup"), "--store", typo));
    fails("--schema needs a PostgreSQL store", DibsProcess.run("audit", "--schema", "shop"));
    fails("not a Dibs backup", DibsProcess.run("restore", notes.toString(), "--store", typo));
    assertThat(folder.toFile().list()).containsExactly("notes.txt");
    assertThat(notes).hasContent("not to be lost");
  }
}
