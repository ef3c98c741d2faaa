package dev.dibs.embedded;

import java.util.Arrays;
import java.util.function.BiConsumer;
import org.rocksdb.ColumnFamilyHandle;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.Slice;
import org.rocksdb.Snapshot;
import org.rocksdb.Status;

/** One pass over the keys of a column family at a snapshot, which notices {@link Tombstones}. */
record Visit(
    RocksDB rocks,
    ColumnFamilyHandle family,
    Snapshot snapshot,
    boolean descending,
    Database.Visitor visitor,
    BiConsumer<byte[], byte[]> onManyDeleted) {
  private static final int ANY_NUMBER = 0;

  /** Visits the keys from {@code lower} up to but not including {@code upper}. */
  void between(byte[] lower, byte[] upper) throws RocksDBException {
    between(lower, upper, Tombstones.WORTH_COMPACTING);
  }

  private void between(byte[] lower, byte[] upper, int mostDeleted) throws RocksDBException {
    if (Arrays.compareUnsigned(lower, upper) >= 0) {
      return;
    }
    byte[] last = null;
    try (Slice from = new Slice(lower);
        Slice to = new Slice(upper);
        ReadOptions bounded =
            new ReadOptions()
                .setSnapshot(snapshot)
                .setIterateLowerBound(from)
                .setIterateUpperBound(to)
                .setMaxSkippableInternalKeys(mostDeleted);
        RocksIterator at = rocks.newIterator(family, bounded)) {
      if (descending) {
        at.seekToLast();
      } else {
        at.seekToFirst();
      }
      while (at.isValid()) {
        last = at.key();
        if (!visitor.visit(last, at)) {
          return;
        } else if (descending) {
          at.prev();
        } else {
          at.next();
        }
      }
      at.status();
    } catch (RocksDBException e) {
      if (mostDeleted == ANY_NUMBER || !Database.is(Status.Code.Incomplete, e)) {
        throw e;
      }
      byte[] restFrom = last == null || descending ? lower : Arrays.copyOf(last, last.length + 1);
      byte[] restTo = last != null && descending ? last : upper;
      onManyDeleted.accept(restFrom, restTo);
      between(restFrom, restTo, ANY_NUMBER);
    }
  }
}
