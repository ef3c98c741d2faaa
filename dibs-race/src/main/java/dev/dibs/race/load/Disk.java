package dev.dibs.race.load;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A folder to race in. */
public record Disk(Path folder) {
  public static Disk temporary() {
    return new Disk(Path.of(System.getProperty("java.io.tmpdir")));
  }

  /** Creates a folder under a new name, which {@code cleanup} deletes with all that is in it. */
  public Path scratchFolder(Cleanup cleanup) throws IOException {
    Path scratch = Files.createTempDirectory(folder, "dibs-race-");
    cleanup.add(() -> delete(scratch));
    return scratch;
  }

  private static void delete(Path scratch) throws IOException {
    try (Stream<Path> paths = Files.walk(scratch)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }
}
