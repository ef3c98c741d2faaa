package dev.dibs.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Actions;
import dev.dibs.Code;
import dev.dibs.Counter;
import dev.dibs.Dibs;
import dev.dibs.Done;
import dev.dibs.NewOrder;
import dev.dibs.Observer;
import dev.dibs.Paging;
import dev.dibs.client.DibsClient;
import dev.dibs.servers.DibsProcess;
import dev.dibs.servers.LocalPostgres;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The client against the packaged server. */
class ClientIT {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final Duration BRIEF = Duration.ofSeconds(2);
  private static final int BUYERS = 16;

  @TempDir Path folder;

  @Test
  void aServerIsKilledUnderACrowdAndEveryCallIsAppliedOnce() throws Exception {
    String store = LocalPostgres.shared().newDatabase();
    AtomicLong rounds = new AtomicLong();
    AtomicLong repeats = new AtomicLong();
    AtomicBoolean over = new AtomicBoolean();
    Observer counting =
        new Observer() {
          @Override
          public void retried(String cause, int size) {
            repeats.incrementAndGet();
          }
        };
    ExecutorService threads = Executors.newFixedThreadPool(BUYERS);
    try (DibsProcess first = DibsProcess.serve("--store", store);
        DibsProcess second = DibsProcess.serve("--store", store);
        Dibs dibs =
            DibsClient.builder(first.url(), second.url())
                .timeout(PATIENCE)
                .observer(counting)
                .build()) {
      dibs.stock().create("sneaker", 10_000_000).orThrow();
      Runnable buyer =
          () -> {
            while (!over.get()) {
              dibs.orders()
                  .place(NewOrder.withId("o" + UUID.randomUUID()).line("sneaker", 1))
                  .orThrow();
              assertThat(((Done<Counter>) dibs.counters().add("sales", 1)).changed()).isTrue();
              rounds.incrementAndGet();
            }
          };
      CompletableFuture<Void> crowd =
          CompletableFuture.allOf(
              Stream.generate(() -> CompletableFuture.runAsync(buyer, threads))
                  .limit(BUYERS)
                  .toArray(CompletableFuture[]::new));

      awaitRounds(rounds, 500);
      assertThat(second.send("GET", "/metrics", null).body()).doesNotContain("placeOrder");
      first.kill();
      awaitRounds(rounds, rounds.get() + 500);
      over.set(true);
      crowd.join();

      assertThat(repeats).hasPositiveValue();
      assertThat(second.send("GET", "/metrics", null).body()).contains("placeOrder");
      assertThat(dibs.stock().get("sneaker").orThrow().sold()).isEqualTo(rounds.get());
      assertThat(dibs.counters().get("sales").orThrow().value()).isEqualTo(rounds.get());
      assertThat(dibs.audit().orThrow().consistent()).isTrue();
    } finally {
      over.set(true);
      threads.shutdownNow();
    }
  }

  private static void awaitRounds(AtomicLong rounds, long count) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (rounds.get() < count) {
      assertThat(deadline - System.nanoTime()).isPositive();
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(5));
    }
  }

  @Test
  void tokensAndCertificatesAreChecked() throws Exception {
    Certificate certificate = Certificate.in(folder);
    String write = "write-0123456789abcdef";
    String read = "read-0123456789abcdef";
    try (DibsProcess server =
            DibsProcess.serve(
                "--tls-cert",
                certificate.file(),
                "--tls-key",
                certificate.keyFile(),
                "--write-token",
                write,
                "--read-token",
                read);
        Dibs writer =
            DibsClient.builder(server.url())
                .sslContext(certificate.trusted())
                .token(write)
                .timeout(PATIENCE)
                .build();
        Dibs reader =
            DibsClient.builder(server.url()).sslContext(certificate.trusted()).token(read).build();
        Dibs stranger = DibsClient.builder(server.url()).sslContext(certificate.trusted()).build();
        Dibs distrustful = DibsClient.builder(server.url()).token(write).timeout(BRIEF).build();
        Dibs misnamed =
            DibsClient.builder("https://localhost:" + server.port())
                .sslContext(certificate.trusted())
                .token(write)
                .timeout(BRIEF)
                .build()) {
      writer.stock().create("sneaker", 5).orThrow();

      assertThat(reader.stock().list(Paging.first()).orThrow().values()).hasSize(1);
      assertThat(reader.stock().delete("sneaker").code()).isEqualTo(Code.FORBIDDEN);
      assertThat(
              reader
                  .batch(List.of(Actions.transaction(List.of(Actions.stock().delete("sneaker")))))
                  .get(0)
                  .code())
          .isEqualTo(Code.FORBIDDEN);
      assertThat(writer.sweep().code()).isEqualTo(Code.FORBIDDEN);
      assertThat(stranger.stock().get("sneaker").code()).isEqualTo(Code.UNAUTHORIZED);
      assertThat(stranger.ping().code()).isEqualTo(Code.UNAUTHORIZED);
      for (var refused :
          List.of(
              distrustful.async().stock().delete("sneaker"),
              misnamed.async().stock().delete("sneaker"))) {
        assertThat(refused.join().code()).isEqualTo(Code.UNAVAILABLE);
      }
      assertThat(writer.stock().get("sneaker").isDone()).isTrue();
    }
  }

  @Test
  void aProgramBuysWithNoStoreAndNoServerOnItsClassPath() throws Exception {
    Path client = Path.of("../dibs-client/target");
    String classPath =
        client.resolve("classes")
            + File.pathSeparator
            + Files.readString(client.resolve("classpath"));
    Path program =
        Files.writeString(
            folder.resolve("Buy.java"),
            """
            import dev.dibs.*;
            import dev.dibs.client.DibsClient;

            class Buy {
              public static void main(String[] args) {
                for (String foreign : "org/rocksdb/RocksDB io/vertx/core/Vertx io/netty/channel/Channel org/postgresql/Driver".split(" ")) {
                  if (ClassLoader.getSystemResource(foreign + ".class") != null) {
                    throw new AssertionError(foreign);
                  }
                }
                try (Dibs dibs = DibsClient.builder(args[0]).build()) {
                  dibs.stock().create("sneaker", 5).orThrow();
                  Order order = dibs.orders().place(NewOrder.withId("o").line("sneaker", 2)).orThrow();
                  System.out.println(order.state() + ", drivers: " + java.sql.DriverManager.drivers().count());
                }
              }
            }
            """);
    try (Served served = new Served()) {
      assertThat(Programs.java(folder, "-cp", classPath, program.toString(), served.url))
          .contains("CONFIRMED, drivers: 0");
    }
  }
}
