package dev.dibs.server.ops;

import dev.dibs.Backup;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code dibs backup}. The file gets its name only once it is on disk and has been read back. */
@Command(name = "backup", sortOptions = false, description = "Copies everything into a file.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class BackupCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "FILE", description = "The file to write.")
  private Path file;

  @Option(names = "--replace", description = "Replaces FILE if it exists.")
  private boolean replace;

  @Mixin private final Target target = new Target();

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (Files.exists(file) && !(replace && Files.isRegularFile(file))) {
      throw new IOException(file + " exists: name a new file, or give --replace for an old one");
    }
    Path folder = file.toAbsolutePath().resolveSibling("");
    if (!Files.isDirectory(folder) || !Files.isWritable(folder)) {
      throw new IOException(folder + " is not a folder that can be written to");
    }
    Path draft = Files.createTempFile(folder, ".dibs-", ".part");
    draft.toFile().deleteOnExit();
    try (FileOutputStream out = new FileOutputStream(draft.toFile())) {
      target.<Object>read(OpsRoutes.BACKUP, body -> body.transferTo(out), dibs -> dibs.backup(out));
      out.getFD().sync();
    }
    Backup backup = Backup.verify(draft);
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    spec.commandLine()
        .getOut()
        .println("Backed up " + Words.describe(backup) + " to " + file + ".");
    return 0;
  }
}
