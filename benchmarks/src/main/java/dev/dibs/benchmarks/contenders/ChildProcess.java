package dev.dibs.benchmarks.contenders;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.dibs.race.load.Cleanup;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;

/** Starts servers in processes of their own, on free loopback ports. */
final class ChildProcess {
  private static final long PATIENCE_SECONDS = 30;

  private ChildProcess() {}

  /** Runs the command for a port in {@code folder}, and returns its address once it listens. */
  static InetSocketAddress listen(IntFunction<List<String>> command, Path folder, Cleanup cleanup)
      throws IOException, InterruptedException {
    InetSocketAddress address = freeAddress();
    Path log = folder.resolve("output.log");
    ProcessBuilder builder =
        new ProcessBuilder(command.apply(address.getPort()))
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder.environment().keySet().removeIf(name -> name.startsWith("DIBS_"));
    Process process = builder.start();
    cleanup.add(() -> stop(process));
    long deadline = System.nanoTime() + SECONDS.toNanos(PATIENCE_SECONDS);
    while (process.isAlive() && System.nanoTime() - deadline < 0) {
      try (Socket probe = new Socket()) {
        probe.connect(address);
        return address;
      } catch (ConnectException notYet) {
        Thread.sleep(10);
      }
    }
    throw new IOException(builder.command().get(0) + " did not start: " + Files.readString(log));
  }

  private static InetSocketAddress freeAddress() throws IOException {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    try (ServerSocket socket = new ServerSocket(0, 1, loopback)) {
      return new InetSocketAddress(loopback, socket.getLocalPort());
    }
  }

  private static void stop(Process process) throws InterruptedException {
    process.destroy();
    if (!process.waitFor(PATIENCE_SECONDS, SECONDS)) {
      process.destroyForcibly().waitFor();
    }
  }
}
