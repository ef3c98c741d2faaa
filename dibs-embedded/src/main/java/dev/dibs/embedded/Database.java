package dev.dibs.embedded;

import dev.dibs.store.StoreException;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rocksdb.ColumnFamilyDescriptor;
import org.rocksdb.ColumnFamilyHandle;
import org.rocksdb.NativeLibraryLoader;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.Status;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;

/**
 * One opening of RocksDB. All use goes through it, because use after closing would crash the JVM.
 */
final class Database {

  /** Work on the open database. */
  interface Work<S, T> {
    T on(S subject) throws RocksDBException;
  }

  /** Takes keys and values in order, and says whether to go on. */
  interface Visitor {
    boolean visit(byte[] key, RocksIterator at);
  }

  private static final byte[] PROBE = "probe".getBytes(StandardCharsets.UTF_8);

  private static boolean libraryLoaded;

  private final Tuning tuning;
  private final RocksDB rocks;
  private final Map<Family, ColumnFamilyHandle> handles = new EnumMap<>(Family.class);
  private final WriteOptions synced = new WriteOptions().setSync(true);
  private final ReadWriteLock use = new ReentrantReadWriteLock();
  private final Set<View> pinned = ConcurrentHashMap.newKeySet();
  private final Tombstones tombstones;
  private final boolean readOnly;
  private volatile boolean writeFailed;
  private volatile boolean closed;

  private Database(
      Tuning tuning, RocksDB rocks, List<ColumnFamilyHandle> handles, boolean readOnly) {
    this.tuning = tuning;
    this.rocks = rocks;
    this.readOnly = readOnly;
    this.tombstones = new Tombstones(rocks, this.handles);
    Iterator<ColumnFamilyHandle> opened = handles.iterator();
    for (Family family : Family.values()) {
      this.handles.put(family, opened.next());
    }
  }

  static Database open(Path folder) {
    return open(folder, false);
  }

  /** Recovers the write-ahead log in memory, and changes no file. */
  static Database openReadOnly(Path folder) {
    return open(folder, true);
  }

  private static Database open(Path folder, boolean readOnly) {
    loadLibrary();
    Tuning tuning = new Tuning();
    List<ColumnFamilyDescriptor> families =
        Stream.of(Family.values())
            .map(family -> new ColumnFamilyDescriptor(family.storedName(), tuning.family(family)))
            .toList();
    List<ColumnFamilyHandle> handles = new ArrayList<>();
    try {
      RocksDB rocks =
          readOnly
              ? RocksDB.openReadOnly(tuning.database(), folder.toString(), families, handles)
              : RocksDB.open(tuning.database(), folder.toString(), families, handles);
      return new Database(tuning, rocks, handles, readOnly);
    } catch (RocksDBException e) {
      tuning.close();
      if (String.valueOf(e.getMessage()).contains("LOCK")) {
        throw inUse(folder);
      }
      String name = Format.nameOf(folder);
      String message =
          is(Status.Code.Corruption, e)
              ? name + " is damaged (" + e.getMessage() + "): restore a backup into a new folder"
              : "cannot open " + name + ": " + e.getMessage();
      throw new StoreException(StoreException.Problem.UNAVAILABLE, message, e);
    }
  }

  static StoreException inUse(Path folder) {
    return new StoreException(
        StoreException.Problem.UNAVAILABLE,
        Format.nameOf(folder) + " is in use by another Dibs: only one can open a folder");
  }

  /** Tells whether RocksDB threw this, with that code. */
  static boolean is(Status.Code code, @Nullable Throwable thrown) {
    return thrown instanceof RocksDBException e
        && e.getStatus() != null
        && e.getStatus().getCode() == code;
  }

  /**
   * Removes the unpacked library once it is loaded; RocksDB would leave it behind at each crash.
   */
  private static synchronized void loadLibrary() {
    if (libraryLoaded) {
      return;
    }
    try {
      File scratch = Files.createTempDirectory("dibs-rocksdb").toFile();
      try {
        NativeLibraryLoader.getInstance().loadLibrary(scratch.getPath());
      } finally {
        Stream.of(Objects.requireNonNull(scratch.listFiles())).forEach(File::delete);
        scratch.delete();
      }
    } catch (IOException e) {
      throw new StoreException(
          StoreException.Problem.UNAVAILABLE, "cannot unpack RocksDB: " + e, e);
    }
    RocksDB.loadLibrary();
    libraryLoaded = true;
  }

  <T> T use(Work<Database, T> work) {
    use.readLock().lock();
    try {
      if (closed) {
        throw new StoreException(StoreException.Problem.UNAVAILABLE, "the store is closed");
      }
      return work.on(this);
    } catch (RocksDBException e) {
      throw new StoreException(StoreException.Problem.UNAVAILABLE, "RocksDB: " + e.getMessage(), e);
    } finally {
      use.readLock().unlock();
    }
  }

  /** Reads the database as it stands now. */
  <T> T read(Work<View, T> work) {
    return use(
        db -> {
          View view = new View();
          try {
            return work.on(view);
          } finally {
            view.release();
          }
        });
  }

  /** Reads the database as it stood when a view was pinned. */
  <T> T read(View view, Work<View, T> work) {
    return use(
        db -> {
          if (!pinned.contains(view)) {
            throw new IllegalStateException("the snapshot is closed");
          }
          return work.on(view);
        });
  }

  View pin() {
    View view = new View();
    pinned.add(view);
    return view;
  }

  void unpin(View view) {
    use.writeLock().lock();
    try {
      if (pinned.remove(view)) {
        view.release();
      }
    } finally {
      use.writeLock().unlock();
    }
  }

  ColumnFamilyHandle handle(Family family) {
    return Objects.requireNonNull(handles.get(family));
  }

  RocksDB rocks() {
    return rocks;
  }

  void writeSynced(WriteBatch batch) throws RocksDBException {
    try {
      rocks.write(synced, batch);
    } catch (RocksDBException e) {
      writeFailed = true;
      throw e;
    }
  }

  /** Writes a key that nothing reads. A full disk fails that without the wait for a sync. */
  void probe() {
    use(
        db -> {
          try {
            rocks.put(handle(Family.DEFAULT), PROBE, PROBE);
            return db;
          } catch (RocksDBException e) {
            writeFailed = true;
            throw e;
          }
        });
  }

  boolean takesWrites() {
    return !readOnly && !writeFailed && !closed;
  }

  boolean isReadOnly() {
    return readOnly && !closed;
  }

  boolean isClosed() {
    return closed;
  }

  boolean hasSnapshots() {
    return !pinned.isEmpty();
  }

  void close() {
    use.writeLock().lock();
    try {
      if (!closed) {
        closed = true;
        tombstones.close();
        pinned.forEach(View::release);
        pinned.clear();
        handles.values().forEach(ColumnFamilyHandle::close);
        rocks.close();
        synced.close();
        tuning.close();
      }
    } finally {
      use.writeLock().unlock();
    }
  }

  /** The database at one moment. */
  final class View {
    private final org.rocksdb.Snapshot snapshot = rocks.getSnapshot();
    private final ReadOptions options = new ReadOptions().setSnapshot(snapshot);

    Database database() {
      return Database.this;
    }

    byte @Nullable [] get(Family family, byte[] key) throws RocksDBException {
      return rocks.get(handle(family), options, key);
    }

    /** Returns the values in the order of the keys, null for those that are absent. */
    List<byte[]> get(List<ColumnFamilyHandle> families, List<byte[]> keys) throws RocksDBException {
      return keys.isEmpty() ? List.of() : rocks.multiGetAsList(options, families, keys);
    }

    /** Visits the keys from {@code lower} up to but not including {@code upper}. */
    void visit(Family family, byte[] lower, byte[] upper, boolean descending, Visitor visitor)
        throws RocksDBException {
      BiConsumer<byte[], byte[]> onManyDeleted =
          (from, to) -> {
            // A backup or an audit passes them once, and its snapshot may be what keeps them.
            if (takesWrites() && !pinned.contains(this)) {
              tombstones.metBetween(family, from, to);
            }
          };
      new Visit(rocks, handle(family), snapshot, descending, visitor, onManyDeleted)
          .between(lower, upper);
    }

    private void release() {
      options.close();
      rocks.releaseSnapshot(snapshot);
    }
  }
}
