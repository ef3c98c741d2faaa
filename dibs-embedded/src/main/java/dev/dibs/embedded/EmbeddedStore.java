package dev.dibs.embedded;

import dev.dibs.store.Commit;
import dev.dibs.store.Key;
import dev.dibs.store.Log;
import dev.dibs.store.Portion;
import dev.dibs.store.PortionedSource;
import dev.dibs.store.PreparedCommit;
import dev.dibs.store.Range;
import dev.dibs.store.Snapshot;
import dev.dibs.store.Store;
import dev.dibs.store.StoreException;
import java.io.IOException;
import java.lang.ref.Cleaner;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteBatch;

/**
 * A store in a folder, on RocksDB. One process at a time can open it, and every commit is synced to
 * disk before anybody can see it.
 */
public final class EmbeddedStore implements Store, PortionedSource {
  private static final Cleaner CLEANER = Cleaner.create();
  private static final int ROOM_TO_REOPEN = 1 << 20;

  private final Path folder;
  private final RecentWrites recent = new RecentWrites();
  private final Guards guards = new Guards();
  private final NativeHeap nativeHeap = new NativeHeap();
  private final Log log = new EmbeddedLog();
  private InstantSource clock = InstantSource.system();

  /** Held from checking a commit's guards until it is written. */
  private final Lock writing = new ReentrantLock();

  private volatile @Nullable Database database;
  private volatile boolean closed;

  // A failed write may still be in the write-ahead log. Only opening the folder again tells.
  private volatile @Nullable Commit inDoubt;
  private final Set<Long> landedAfterAll = new HashSet<>();

  private EmbeddedStore(Path folder) {
    this.folder = folder;
  }

  /** A store in this folder, which is created if it is missing. */
  public static EmbeddedStore at(Path folder) {
    return new EmbeddedStore(folder);
  }

  @Override
  public void open(InstantSource clock) {
    if (database != null) {
      throw new IllegalStateException("a store serves one Dibs, once");
    }
    this.clock = clock;
    Format.check(folder);
    database = Database.open(folder);
  }

  private Database database() {
    if (inDoubt != null) {
      reopen();
    }
    return Objects.requireNonNull(database, "the store is not open");
  }

  private void reopen() {
    writing.lock();
    try {
      Commit doubted = inDoubt;
      if (doubted != null && !closed) {
        requireRoom();
        Objects.requireNonNull(database).close();
        Database reopened = Database.open(folder);
        if (reopened.use(db -> LogTable.head(db).lastCommit()) == doubted.id()) {
          landedAfterAll.add(doubted.id());
          written(doubted);
        }
        database = reopened;
        inDoubt = null;
      }
    } finally {
      writing.unlock();
    }
  }

  /** In this order: a commit that a prepared one does not catch up with must be in the guards. */
  private void written(Commit commit) {
    guards.add(commit);
    recent.add(commit);
    nativeHeap.wrote(commit);
  }

  /** On a full disk, each attempt to open RocksDB would leave one more empty log file behind. */
  private void requireRoom() {
    try {
      Files.write(
          folder.resolve(".room"),
          new byte[ROOM_TO_REOPEN],
          StandardOpenOption.CREATE,
          StandardOpenOption.DELETE_ON_CLOSE);
    } catch (IOException e) {
      throw new StoreException(
          StoreException.Problem.UNAVAILABLE,
          "cannot write to " + folder + ": " + e.getMessage(),
          e);
    }
  }

  /** Commits are written one at a time, and a smaller one takes next to no time to prepare. */
  @Override
  public int worthOverlapping() {
    return 192;
  }

  @Override
  public long now() {
    return clock.millis();
  }

  @Override
  public Portion load(List<Key> keys, long bytes) {
    return database().read(view -> EntryTables.load(view, keys, bytes));
  }

  @Override
  public Portion scan(Range range, int limit, long bytes) {
    return database().read(view -> EntryTables.scan(view, range, limit, bytes));
  }

  @Override
  public PreparedCommit prepare(Commit commit) {
    return new EmbeddedCommit(commit);
  }

  @Override
  public Log log() {
    return log;
  }

  @Override
  public Optional<Snapshot> snapshot() {
    Database db = database();
    Database.View view = db.use(Database::pin);
    return Optional.of(
        new PortionedSource.OfSnapshot() {
          @Override
          public Portion load(List<Key> keys, long bytes) {
            return db.read(view, pinned -> EntryTables.load(pinned, keys, bytes));
          }

          @Override
          public Portion scan(Range range, int limit, long bytes) {
            return db.read(view, pinned -> EntryTables.scan(pinned, range, limit, bytes));
          }

          @Override
          public Log.Slice readLog(long from, int events) {
            return db.read(view, pinned -> LogTable.read(pinned, from, events));
          }

          @Override
          public void close() {
            db.unpin(view);
          }
        });
  }

  @Override
  public void close() {
    writing.lock();
    try {
      closed = true;
      if (database != null) {
        database.close();
      }
    } finally {
      writing.unlock();
    }
  }

  /** Does all it can before its turn, so that little but the write itself is done one at a time. */
  private final class EmbeddedCommit implements PreparedCommit {
    private final Commit commit;
    private final WriteBatch batch;
    private final Cleaner.Cleanable release;
    private final long seen;
    private final long[] stamps;
    private boolean landed;

    EmbeddedCommit(Commit commit) {
      this.commit = commit;
      this.batch = new WriteBatch(256 * commit.changes().size() + commit.events().lines().length);
      // The engine drops a prepared commit without a word when the one ahead of it fails.
      this.release = CLEANER.register(this, batch::close);
      this.seen = recent.latest();
      this.stamps =
          database()
              .use(
                  db -> {
                    guards.learnOnce(db);
                    EntryTables.write(db, batch, commit);
                    return EntryTables.stamps(db, commit.changes(), guards);
                  });
    }

    @Override
    public void send() {
      writing.lock();
      try {
        database().use(this::write);
      } finally {
        writing.unlock();
        release.clean();
      }
    }

    private Commit write(Database db) throws RocksDBException {
      long[] current =
          recent.catchUp(seen, commit.changes(), stamps)
              ? stamps
              : EntryTables.stamps(db, commit.changes(), guards);
      for (int i = 0; i < current.length; i++) {
        if (current[i] != commit.changes().get(i).expected()) {
          throw StoreException.conflict(commit.changes().get(i).key());
        }
      }
      LogTable.append(db, batch, commit);
      try {
        db.writeSynced(batch);
      } catch (RocksDBException e) {
        inDoubt = commit;
        throw new StoreException(
            StoreException.Problem.UNKNOWN, "cannot write to " + folder + ": " + e.getMessage(), e);
      }
      written(commit);
      landed = true;
      return commit;
    }

    @Override
    public boolean settle() {
      writing.lock();
      try {
        database();
        landed |= landedAfterAll.remove(commit.id());
        return landed;
      } finally {
        writing.unlock();
      }
    }
  }

  private final class EmbeddedLog implements Log {
    @Override
    public Slice read(long from, int events) {
      return database().read(view -> LogTable.read(view, from, events));
    }

    @Override
    public long end() {
      return database().use(db -> LogTable.head(db).nextPosition());
    }

    @Override
    public synchronized boolean trim(long cutoff) {
      nativeHeap.trimIfDue();
      return database().read(view -> LogTable.trim(view, cutoff));
    }
  }
}
