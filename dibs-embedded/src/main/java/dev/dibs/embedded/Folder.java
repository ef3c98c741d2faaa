package dev.dibs.embedded;

import dev.dibs.store.StoreException;
import dev.dibs.store.StoreException.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.rocksdb.Status;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps RocksDB open on a folder. After a failed write RocksDB takes no other until it is opened
 * again, which needs room on the disk. Until there is room, reads go on.
 */
final class Folder implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Folder.class);
  private static final int LEAST_ROOM = 1 << 20;

  /** Enough to write out all that the write-ahead log can hold. */
  private static final long AMPLE_ROOM = 512 << 20;

  /** Reads wait while RocksDB is opened, so a failed attempt is followed by a longer pause. */
  private static final int PAUSE_FACTOR = 4;

  private static final long SHORTEST_PAUSE = TimeUnit.SECONDS.toNanos(1);

  private final Path path;
  private final Acknowledged acknowledged;
  private final long acceptedLoss;
  private volatile @Nullable Database database;
  private long nextAttempt = System.nanoTime();
  private String lastFailure = "";
  private boolean closed;

  /**
   * Locks a folder.
   *
   * @param acceptedLoss the count of commits at which the user has agreed to go on with fewer
   */
  Folder(Path path, long acceptedLoss) {
    this.path = path;
    this.acceptedLoss = acceptedLoss;
    this.acknowledged = Acknowledged.lock(path);
  }

  /** Opens RocksDB: only for reading if the disk is full. */
  synchronized void open() {
    if (acknowledged.count() > 0) {
      inspect();
    }
    try {
      requireRoom();
      openForWriting();
    } catch (StoreException e) {
      if (!isDiskError(e) || Files.notExists(path.resolve("CURRENT"))) {
        throw e;
      }
      LOG.warn("The store serves only reads until it can write: {}", e.getMessage());
      readAgain();
    }
  }

  private static boolean isDiskError(StoreException e) {
    return e.getCause() instanceof IOException || Database.is(Status.Code.IOError, e.getCause());
  }

  /** Returns how many of the last commits are missing, which the user must have accepted. */
  long lostCommits() {
    return Math.max(0, acknowledged.count() - readable().use(LogTable::head).commits());
  }

  Acknowledged acknowledged() {
    return acknowledged;
  }

  /** Returns the database to read from. */
  Database readable() {
    Database current = database;
    if (current != null && !current.isClosed()) {
      return current;
    }
    // It is being opened again.
    synchronized (this) {
      return Objects.requireNonNull(database, "the store is not open");
    }
  }

  /** Returns the database once it takes writes, for which it may have to be opened again. */
  synchronized Database writable() {
    Database current = readable();
    if (closed || current.takesWrites()) {
      return current;
    }
    long began = System.nanoTime();
    if (began - nextAttempt < 0) {
      throw new StoreException(Problem.UNAVAILABLE, lastFailure);
    }
    requireRoom();
    if (current.hasSnapshots() && path.toFile().getUsableSpace() < AMPLE_ROOM) {
      // An attempt that may well fail is not worth the end of a backup.
      throw cannotWrite("the disk is nearly full", null);
    }
    try {
      if (!current.isReadOnly()) {
        inspect();
      }
      openForWriting();
      return readable();
    } catch (StoreException e) {
      lastFailure = e.getMessage();
      try {
        readAgain();
      } finally {
        long now = System.nanoTime();
        nextAttempt = now + Math.max(SHORTEST_PAUSE, PAUSE_FACTOR * (now - began));
      }
      throw new StoreException(Problem.UNAVAILABLE, lastFailure, e);
    }
  }

  private void readAgain() {
    if (database == null || database.isClosed()) {
      inspect();
    }
  }

  /**
   * Opens RocksDB for reading and refuses a folder that has lost commits. Opening it for writing
   * would delete the damaged log, with all that follows the damage.
   */
  private void inspect() {
    closeDatabase();
    Database found = Database.openReadOnly(path);
    try {
      long kept = found.use(LogTable::head).commits();
      if (kept < acknowledged.count() && acknowledged.count() != acceptedLoss) {
        throw lost(kept, acknowledged.count());
      }
    } catch (RuntimeException e) {
      found.close();
      throw e;
    }
    database = found;
  }

  private StoreException lost(long kept, long all) {
    return new StoreException(
        Problem.REJECTED,
        ("the write-ahead log of the store in %1$s is damaged or incomplete: of %2$d acknowledged"
                + " commits, the last %3$d cannot be read. Nothing has been changed. Restore a"
                + " backup into a new folder. Or copy this one, and go on without those commits by"
                + " starting once with --accept-loss-up-to %2$d (in Java, acceptLossUpTo(%2$d); in"
                + " Spring, dibs.embedded.accept-loss-up-to=%2$d)")
            .formatted(path, all, all - kept));
  }

  private void openForWriting() {
    closeDatabase();
    Database opened = Database.open(path);
    try {
      acknowledged.raiseTo(Math.max(acknowledged.count(), opened.use(LogTable::head).commits()));
    } catch (RuntimeException e) {
      opened.close();
      throw e;
    }
    database = opened;
  }

  /** On a full disk, each attempt to open RocksDB would leave one more empty log file behind. */
  private void requireRoom() {
    try {
      Files.write(
          path.resolve(".room"),
          new byte[LEAST_ROOM],
          StandardOpenOption.CREATE,
          StandardOpenOption.DELETE_ON_CLOSE);
    } catch (IOException e) {
      throw cannotWrite(e.getMessage(), e);
    }
  }

  private StoreException cannotWrite(@Nullable String why, @Nullable IOException cause) {
    return new StoreException(Problem.UNAVAILABLE, "cannot write to " + path + ": " + why, cause);
  }

  private void closeDatabase() {
    if (database != null) {
      database.close();
    }
  }

  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      closeDatabase();
      acknowledged.close();
    }
  }
}
