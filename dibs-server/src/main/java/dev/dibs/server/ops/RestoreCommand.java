package dev.dibs.server.ops;

import dev.dibs.Backup;
import dev.dibs.Dibs;
import dev.dibs.server.StoreOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code dibs restore}. */
@Command(
    name = "restore",
    sortOptions = false,
    description = "Fills an empty store, which no server is using, from a backup.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class RestoreCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "FILE", description = "What dibs backup wrote.")
  private Path file;

  @Mixin private final StoreOptions store = new StoreOptions();

  @Override
  public Integer call() throws IOException {
    // It is read twice, so a pipe will not do.
    if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      throw new IOException(file + " is not a file that can be read");
    }
    try (StoreOptions.Connected connected = store.connect()) {
      Backup backup = Dibs.builder(connected.store()).restore(file);
      spec.commandLine().getOut().println("Restored " + Words.describe(backup) + ".");
    }
    return 0;
  }
}
