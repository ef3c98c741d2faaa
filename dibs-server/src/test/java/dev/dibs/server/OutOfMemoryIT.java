package dev.dibs.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.servers.DibsProcess;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Under plain {@code java -jar}, on the two collectors that Java picks by itself. */
class OutOfMemoryIT {
  @TempDir Path folder;

  /** An agent in the server, which uses memory when a file tells it to and swallows the error. */
  public static final class Hog {
    private static final List<Object> KEPT = new ArrayList<>();

    public static void premain(String folder) {
      Thread thread = new Thread(() -> obey(Path.of(folder)));
      thread.setDaemon(true);
      thread.start();
    }

    private static void obey(Path folder) {
      try {
        while (!Files.exists(folder.resolve("hoard")) && !Files.exists(folder.resolve("gulp"))) {
          if (Files.exists(folder.resolve("squeeze"))) {
            squeeze();
            Files.delete(folder.resolve("squeeze"));
          }
          LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
        }
        int longs = Files.exists(folder.resolve("gulp")) ? 1 << 30 : 1 << 6;
        while (true) {
          KEPT.add(new long[longs]);
        }
      } catch (OutOfMemoryError | IOException swallowed) {
        // As a library would.
      }
    }

    /** Has soft references cleared, and leaves the server the time to take that amiss. */
    private static void squeeze() {
      System.gc();
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(5));
      var soft = new SoftReference<>(new Object());
      while (!soft.refersTo(null)) {
        System.gc();
      }
      LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(1));
    }
  }

  private DibsProcess serveWithHog(String collector) throws IOException {
    Manifest manifest = new Manifest();
    Attributes attributes = manifest.getMainAttributes();
    attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
    attributes.putValue("Premain-Class", Hog.class.getName());
    attributes.put(
        Attributes.Name.CLASS_PATH,
        Hog.class.getProtectionDomain().getCodeSource().getLocation().toString());
    Path agent = folder.resolve("hog.jar");
    new JarOutputStream(Files.newOutputStream(agent), manifest).close();
    String options =
        "-Xmx64m -XX:SoftRefLRUPolicyMSPerMB=0 -XX:-UseSerialGC -XX:+Use%sGC -javaagent:%s=%s"
            .formatted(collector, agent, folder);
    return DibsProcess.serve(Map.of("_JAVA_OPTIONS", options));
  }

  @ParameterizedTest
  @CsvSource({"G1, hoard", "Serial, hoard", "G1, gulp"})
  void theServerExitsWhenMemoryRunsOutAndNotBefore(String collector, String how)
      throws IOException {
    try (DibsProcess server = serveWithHog(collector)) {
      if (how.equals("gulp")) {
        Path squeezing = Files.createFile(folder.resolve("squeeze"));
        LimitsIT.eventually(() -> !Files.exists(squeezing));
      }
      new Caller(server).call(201, "PUT /v1/items/a", "{'onHand':1}");
      Files.createFile(folder.resolve(how));
      assertThat(server.awaitExit()).isEqualTo(3);
      assertThat(server.log()).contains("dibs: out of memory");
    }
  }
}
