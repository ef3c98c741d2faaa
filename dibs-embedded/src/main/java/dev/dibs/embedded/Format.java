package dev.dibs.embedded;

import dev.dibs.store.StoreException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** The file that marks a folder as a store and records its format version. */
final class Format {
  private static final String FILE = "DIBS-FORMAT";

  private Format() {}

  /** Marks an empty or missing folder, and refuses one that is newer or holds something else. */
  static void check(Path folder, int version) {
    Path file = folder.resolve(FILE);
    try {
      if (Files.exists(folder) && !Files.isDirectory(folder)) {
        throw rejected(folder + " is not a folder");
      }
      Files.createDirectories(folder);
      // An empty file is what a crash during the very first start leaves.
      if (Files.notExists(file) || Files.size(file) == 0) {
        requireUnused(folder);
        writeSynced(file, version);
      }
    } catch (IOException e) {
      throw cannotOpen(folder, e);
    }
    int found = read(folder);
    if (found > version) {
      throw StoreException.newerFormat(nameOf(folder), found, version);
    }
  }

  static String nameOf(Path folder) {
    return "the store in " + folder;
  }

  static int read(Path folder) {
    Path file = folder.resolve(FILE);
    try {
      return Integer.parseInt(Files.readString(file).strip());
    } catch (NumberFormatException e) {
      throw rejected(file + " is damaged: it should hold a format version");
    } catch (IOException e) {
      throw cannotOpen(folder, e);
    }
  }

  /** Replaces the version, so that a crash leaves the old one or the new one. */
  static void write(Path folder, int version) {
    Path draft = folder.resolve("." + FILE);
    try {
      writeSynced(draft, version);
      Files.move(draft, folder.resolve(FILE), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw cannotOpen(folder, e);
    }
    try (FileChannel names = FileChannel.open(folder)) {
      names.force(true);
    } catch (IOException e) {
      LoggerFactory.getLogger(Format.class).debug("This system does not sync folders", e);
    }
  }

  private static void writeSynced(Path file, int version) throws IOException {
    Files.writeString(
        file,
        version + "\n",
        StandardOpenOption.CREATE,
        StandardOpenOption.TRUNCATE_EXISTING,
        StandardOpenOption.SYNC);
  }

  static StoreException cannotOpen(Path folder, IOException e) {
    return new StoreException(
        StoreException.Problem.UNAVAILABLE, "cannot open " + nameOf(folder) + ": " + e, e);
  }

  private static void requireUnused(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      if (files
          .map(path -> path.getFileName().toString())
          .anyMatch(
              name -> !name.equals(FILE) && !name.equals("lost+found") && !name.startsWith("."))) {
        throw rejected(folder + " holds other files and no Dibs store: choose an empty folder");
      }
    }
  }

  private static StoreException rejected(String message) {
    return new StoreException(StoreException.Problem.REJECTED, message);
  }
}
