package dev.dibs.server.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.dibs.Backup;
import dev.dibs.servers.DibsProcess;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedFaultsIT extends Trial {
  @TempDir Path folder;
  @TempDir Path elsewhere;

  @Test
  void killingTheServerLosesNothingThatItAcknowledged() {
    int rounds = size(2, 100);
    try (Fleet fleet = Fleet.embedded(folder)) {
      Tally tally = new Tally(fleet);
      for (int round = 0; round < rounds; round++) {
        try (Crowd unused = new Crowd(fleet, tally, 16)) {
          tally.awaitProgress(100 + random.nextInt(500));
          fleet.kill(0);
          fleet.start(0);
        }
        tally.assertTotals();
        report("Kill %d of %d: %s", round + 1, rounds, tally);
      }
      tally.assertEverything();
      assertThat(tally.doubted.sum()).isPositive();
    }
  }

  @Test
  void aFlippedBitInTheLogStopsTheStartUntilTheLossIsAccepted() throws Exception {
    try (Fleet fleet = Fleet.embedded(folder)) {
      for (int i = 0; i < 50; i++) {
        fleet.createItem("item" + i, 1);
      }
    }
    try (DirectoryStream<Path> logs = Files.newDirectoryStream(folder, "*.log")) {
      Path log = logs.iterator().next();
      byte[] bytes = Files.readAllBytes(log);
      bytes[bytes.length / 2] ^= 1;
      Files.write(log, bytes);
    }

    DibsProcess.Exit refused =
        DibsProcess.run("serve", "--port", "0", "--store", folder.toString());
    assertThat(refused.status()).isNotZero();
    assertThat(refused.err()).contains("write-ahead log", "--accept-loss-up-to 50");

    try (Fleet fleet = Fleet.embedded(folder, "--accept-loss-up-to", "50")) {
      assertThat(fleet.get("/v1/audit").required("items").asInt()).isBetween(1, 49);
      fleet.assertAuditAgrees();
    }
  }

  /** A limit on the size of the server's files fails its writes as a full disk does. */
  @Test
  void aFullDiskStopsOnlyTheSaleUntilThereIsRoomAgain() throws Exception {
    boolean canLimit = Files.isExecutable(Path.of("/usr/bin/prlimit"));
    if (!canLimit) {
      report("NOT TESTED: a full disk, which takes Linux's /usr/bin/prlimit");
    }
    assumeTrue(canLimit, "a full disk takes Linux's /usr/bin/prlimit");

    try (Fleet fleet = Fleet.embedded(folder, "--timeout", "1s")) {
      Tally tally = new Tally(fleet);
      fleet.createItem("quiet", 3);
      limitFiles(fleet, "0");
      assertThat(health(fleet)).as("before any write has failed").isEqualTo(503);
      limitFiles(fleet, "unlimited");
      try (Crowd unused = new Crowd(fleet, tally, 16)) {
        tally.awaitProgress(100);
        for (int round = 0; round < size(1, 10); round++) {
          // With a little room left, writes are torn off half way.
          limitFiles(fleet, String.valueOf(200_000 + random.nextInt(100_000)));
          pause(Duration.ofSeconds(1));
          limitFiles(fleet, "0");
          long failed = tally.failed();
          await("calls fail", () -> tally.failed() > failed);
          int files = folder.toFile().list().length;
          pause(Duration.ofMillis(500));
          assertThat(folder.toFile().list())
              .as("files while the disk is full")
              .hasSizeLessThanOrEqualTo(files + 1);
          assertServesOnlyReads(fleet);
          limitFiles(fleet, "unlimited");
          tally.awaitProgress(500);
          assertThat(health(fleet)).isEqualTo(200);
        }
      }
      tally.assertTotals();
      fleet.kill(0);
      fleet.start(0);
      tally.assertEverything();
      report("Full disk: %s", tally);
    }
  }

  private static int health(Fleet fleet) {
    return fleet.send(0, "GET", "/health", "").orElseThrow().statusCode();
  }

  /** While the crowd's writes keep failing. */
  private void assertServesOnlyReads(Fleet fleet) throws Exception {
    assertThat(health(fleet)).isEqualTo(503);
    for (int i = 0; i < 10; i++) {
      assertThat(fleet.get("/v1/items/quiet").required("onHand").asLong()).isEqualTo(3);
      assertThat(fleet.get("/v1/items/" + Tally.SKU).required("sold").asLong()).isPositive();
    }
    assertThat(fleet.get("/v1/events").required("events")).isNotEmpty();
    fleet.assertAuditAgrees();
    Path backup = elsewhere.resolve("full.backup");
    try (InputStream body = URI.create(fleet.url(0) + "/v1/backup").toURL().openStream()) {
      Files.copy(body, backup, StandardCopyOption.REPLACE_EXISTING);
    }
    assertThat(Backup.verify(backup).entries()).isPositive();
  }

  private static void limitFiles(Fleet fleet, String bytes) {
    output("/usr/bin/prlimit", "--pid", fleet.pid(0), "--fsize=" + bytes + ":");
  }
}
