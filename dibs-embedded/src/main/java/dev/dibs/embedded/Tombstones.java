package dev.dibs.embedded;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.rocksdb.ColumnFamilyHandle;
import org.rocksdb.CompactRangeOptions;
import org.rocksdb.CompactRangeOptions.BottommostLevelCompaction;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Compacts the stretches of deleted keys that scans run into. RocksDB steps over each deleted key
 * until a compaction drops it, and it compacts only as writes pile up. So without this, every
 * search for the last free unit of a pool would pass all the units that were taken.
 */
final class Tombstones implements AutoCloseable {
  /** A scan passes this many deleted keys in about a millisecond. */
  static final int WORTH_COMPACTING = 4_000;

  private static final Logger LOG = LoggerFactory.getLogger(Tombstones.class);

  /** Resting this many times as long as it worked leaves the processor to the sale. */
  private static final int REST_FACTOR = 9;

  private static final long SHORTEST_REST = TimeUnit.SECONDS.toNanos(1);

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Stretch(byte[] from, byte[] to) {
    Stretch spanning(Stretch other) {
      return new Stretch(
          Arrays.compareUnsigned(from, other.from) < 0 ? from : other.from,
          Arrays.compareUnsigned(to, other.to) > 0 ? to : other.to);
    }
  }

  private final RocksDB rocks;
  private final Map<Family, ColumnFamilyHandle> handles;
  private final Map<Family, Stretch> met = new EnumMap<>(Family.class);
  private final CompactRangeOptions options =
      new CompactRangeOptions()
          .setExclusiveManualCompaction(false)
          // Else a file of tombstones may be moved to the last level as it is.
          .setBottommostLevelCompaction(BottommostLevelCompaction.kForceOptimized);
  private final ScheduledThreadPoolExecutor worker =
      new ScheduledThreadPoolExecutor(
          1,
          task -> {
            Thread thread = new Thread(task, "dibs-tombstones");
            thread.setDaemon(true);
            return thread;
          });

  /** Held while RocksDB compacts, so that it is not closed meanwhile. */
  private final Object compacting = new Object();

  private boolean scheduled;
  private long restedAt = System.nanoTime();

  Tombstones(RocksDB rocks, Map<Family, ColumnFamilyHandle> handles) {
    this.rocks = rocks;
    this.handles = handles;
  }

  /** Notes that a scan has passed many deleted keys between two others. */
  @SuppressWarnings("FutureReturnValueIgnored") // The task logs its own failure.
  synchronized void metBetween(Family family, byte[] from, byte[] to) {
    // A compaction there rewrites every order, and no call scans the deleted receipts.
    if (family == Family.ORDERS) {
      return;
    }
    met.merge(family, new Stretch(from, to), Stretch::spanning);
    if (!scheduled) {
      scheduled = true;
      worker.schedule(this::compact, restedAt - System.nanoTime(), TimeUnit.NANOSECONDS);
    }
  }

  private void compact() {
    long began = System.nanoTime();
    synchronized (compacting) {
      try {
        for (Map.Entry<Family, Stretch> due : due().entrySet()) {
          if (!worker.isShutdown()) {
            Stretch stretch = due.getValue();
            rocks.compactRange(handles.get(due.getKey()), stretch.from, stretch.to, options);
          }
        }
      } catch (RocksDBException e) {
        LOG.debug("Deleted keys were not compacted, which the next scan of them asks for again", e);
      } finally {
        rest(System.nanoTime() - began);
      }
    }
  }

  private synchronized Map<Family, Stretch> due() {
    return Map.copyOf(met);
  }

  /** Forgets what scans met during the compaction too: if it is still there, they meet it again. */
  private synchronized void rest(long worked) {
    met.clear();
    scheduled = false;
    restedAt = System.nanoTime() + Math.max(SHORTEST_REST, REST_FACTOR * worked);
  }

  /** Call it once no scan is running, and before RocksDB is closed. */
  @Override
  public void close() {
    worker.shutdownNow();
    options.setCanceled(true);
    synchronized (compacting) {
      options.close();
    }
  }
}
