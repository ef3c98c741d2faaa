package dev.dibs.benchmarks.contenders;

import dev.dibs.race.load.Cleanup;
import dev.dibs.race.load.Disk;
import java.io.File;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** A throwaway Redis that syncs its log before it answers, and never stops to rewrite it. */
public final class LocalRedis {
  private static final String PROGRAM = "redis-server";
  private static final String CONFIGURATION =
      """
      bind 127.0.0.1
      appendonly yes
      appendfsync always
      auto-aof-rewrite-percentage 0
      save ""
      """;

  private LocalRedis() {}

  /** Throws {@link IllegalStateException}, saying what to do, unless Redis is installed. */
  public static void requireInstalled() {
    if (Pattern.compile(File.pathSeparator)
        .splitAsStream(System.getenv().getOrDefault("PATH", ""))
        .noneMatch(folder -> Files.isExecutable(Path.of(folder, PROGRAM)))) {
      throw new IllegalStateException(
          PROGRAM + " is not on the PATH. Install Redis, pick other rows, or pass --dibs-only.");
    }
  }

  static InetSocketAddress start(Cleanup cleanup) throws IOException, InterruptedException {
    Path folder = Disk.temporary().scratchFolder(cleanup);
    Path file = Files.writeString(folder.resolve("redis.conf"), CONFIGURATION);
    return ChildProcess.listen(
        port -> List.of(PROGRAM, file.toString(), "--port", Integer.toString(port)),
        folder,
        cleanup);
  }
}
