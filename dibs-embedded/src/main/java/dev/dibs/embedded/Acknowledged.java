package dev.dibs.embedded;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The file that counts the commits which have been synced. RocksDB recovers its write-ahead log up
 * to the first bad record, and cannot tell a torn tail from damage; this count can. It is written
 * after a commit's sync and needs none of its own, since a count that lags raises no false alarm.
 *
 * <p>Its lock keeps other processes out while RocksDB is open only for reading.
 */
final class Acknowledged implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Acknowledged.class);
  private static final String FILE = "DIBS-COMMITS";

  /** Closing any descriptor of a file drops the process's lock, so a second must not be opened. */
  private static final Set<Path> OPEN = ConcurrentHashMap.newKeySet();

  private final Path path;

  /** Not a channel, which an interrupt of a caller's thread would close. */
  private final RandomAccessFile file;

  private volatile long count;
  private volatile boolean unsynced;

  private Acknowledged(Path path) throws IOException {
    this.path = path;
    this.file = new RandomAccessFile(path.toFile(), "rw");
  }

  /** Opens the file of a folder, and refuses a folder that another Dibs has open. */
  static Acknowledged lock(Path folder) {
    try {
      Path path = folder.toRealPath().resolve(FILE);
      if (!OPEN.add(path)) {
        throw Database.inUse(folder);
      }
      Acknowledged opened = null;
      try {
        opened = new Acknowledged(path);
        if (opened.file.getChannel().tryLock() == null) {
          throw Database.inUse(folder);
        }
        opened.read();
        return opened;
      } catch (IOException | RuntimeException e) {
        if (opened != null) {
          opened.file.close();
        }
        OPEN.remove(path);
        throw e;
      }
    } catch (IOException e) {
      throw Format.cannotOpen(folder, e);
    }
  }

  private void read() throws IOException {
    if (file.length() >= 2 * Long.BYTES) {
      long stored = file.readLong();
      if (file.readLong() == ~stored) {
        count = stored;
      } else {
        LOG.warn("{} is damaged, so this start cannot tell whether commits were lost", path);
      }
    }
  }

  long count() {
    return count;
  }

  /** Records that so many commits are synced. Call it from one thread at a time. */
  void raiseTo(long commits) {
    count = commits;
    try {
      file.seek(0);
      file.write(ByteBuffer.allocate(2 * Long.BYTES).putLong(commits).putLong(~commits).array());
      unsynced = true;
    } catch (IOException e) {
      // The commit has landed all the same.
      LOG.debug("Could not write {}", path, e);
    }
  }

  /** Makes the count outlast a power cut. */
  void sync() {
    if (unsynced) {
      unsynced = false;
      try {
        file.getFD().sync();
      } catch (IOException e) {
        LOG.debug("Could not sync {}", path, e);
      }
    }
  }

  @Override
  public void close() {
    sync();
    try {
      file.close();
    } catch (IOException e) {
      LOG.debug("Could not close {}", path, e);
    } finally {
      OPEN.remove(path);
    }
  }
}
