package dev.dibs.internal.backup;

import dev.dibs.Backup;
import dev.dibs.internal.upgrade.Migrations;
import dev.dibs.store.Decoder;
import dev.dibs.store.PackedEvents;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** Reads the backup {@link Format}. Only a reading that returns has proved the file sound. */
public final class BackupReader {
  /**
   * A file that was read to its end.
   *
   * @param id tells it from every other backup
   * @param oldest the time of its first event, or its own
   */
  public record Contents(long id, long oldest, Backup backup) {}

  private final DataInputStream in;
  private final Decoder decoder;
  private long entries;
  private long events;

  private BackupReader(InputStream in, Decoder decoder) {
    this.decoder = decoder;
    this.in = new DataInputStream(new BufferedInputStream(in, Format.BUFFER_BYTES));
  }

  /** Reads a file and drops what it holds. */
  public static Contents verify(Path file) throws IOException {
    return read(file, frame -> {});
  }

  static Contents read(Path file, Consumer<Frame> visitor) throws IOException {
    try (DataInputStream plain = new DataInputStream(Files.newInputStream(file))) {
      if (plain.readLong() != Format.MAGIC) {
        throw new IOException(file + " is not a Dibs backup");
      }
      int version = plain.readInt();
      if (version < 1 || version > Format.VERSION) {
        throw new IOException(
            "%s has format version %d, and this release of Dibs reads up to %d: upgrade Dibs"
                .formatted(file, version, Format.VERSION));
      }
      try (InputStream gzip = new GZIPInputStream(plain, Format.BUFFER_BYTES)) {
        return new BackupReader(gzip, Migrations.SHARED.decoderOf(version)).readAll(visitor);
      }
    } catch (EOFException e) {
      throw new IOException(file + " is damaged: it ends too early", e);
    } catch (ZipException e) {
      throw new IOException(file + " is damaged: " + e.getMessage(), e);
    }
  }

  private Contents readAll(Consumer<Frame> visitor) throws IOException {
    long id = in.readLong();
    long takenAt = in.readLong();
    long oldest = takenAt;
    for (Frame frame; (frame = next()) != null; ) {
      if (frame instanceof Frame.OfEvents commit) {
        oldest = Math.min(oldest, commit.at());
      }
      visitor.accept(frame);
    }
    // Reading past the end is what makes gzip compare its checksum.
    if (in.readLong() != entries || in.readLong() != events || in.read() != -1) {
      throw new ZipException("its end does not match its contents");
    }
    return new Contents(id, oldest, new Backup(Instant.ofEpochMilli(takenAt), entries, events));
  }

  private @Nullable Frame next() throws IOException {
    return switch (in.readUnsignedByte()) {
      case Format.EVENTS -> readEvents();
      case Format.ENTRY -> readEntry();
      case Format.END -> null;
      default -> throw unreadable();
    };
  }

  private Frame readEvents() throws IOException {
    long at = in.readLong();
    int count = in.readInt();
    events += count;
    return new Frame.OfEvents(at, new PackedEvents(count, readBlock()));
  }

  private Frame readEntry() throws IOException {
    Frame entry = new Frame.OfEntry(readBlock(), readBlock(), decoder);
    entries++;
    return entry;
  }

  private byte[] readBlock() throws IOException {
    int length = in.readInt();
    if (length < 0 || length > Format.MOST_BLOCK_BYTES) {
      throw unreadable();
    }
    byte[] block = in.readNBytes(length);
    if (block.length < length) {
      throw new EOFException();
    }
    return block;
  }

  private ZipException unreadable() {
    return new ZipException(
        "what follows %d events and %d entries cannot be read".formatted(events, entries));
  }
}
