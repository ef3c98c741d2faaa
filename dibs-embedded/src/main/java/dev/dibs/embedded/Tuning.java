package dev.dibs.embedded;

import java.util.ArrayList;
import java.util.List;
import org.rocksdb.AbstractNativeReference;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.ColumnFamilyOptions;
import org.rocksdb.CompactionOptionsUniversal;
import org.rocksdb.CompactionStyle;
import org.rocksdb.CompressionType;
import org.rocksdb.DBOptions;
import org.rocksdb.IndexType;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.LRUCache;

/** RocksDB's options. They cap its memory at the block cache plus 224 MB of buffers. */
final class Tuning implements AutoCloseable {
  private static final long MB = 1 << 20;

  private final List<AbstractNativeReference> owned = new ArrayList<>();
  private final LRUCache blocks = own(new LRUCache(96 * MB, 3));
  private final BloomFilter filter = own(new BloomFilter(12));

  private <T extends AbstractNativeReference> T own(T resource) {
    owned.add(resource);
    return resource;
  }

  DBOptions database() {
    return own(new DBOptions())
        .setCreateIfMissing(true)
        .setCreateMissingColumnFamilies(true)
        .setAllowConcurrentMemtableWrite(false)
        .setMaxBackgroundJobs(2)
        .setMaxOpenFiles(512)
        // Overwriting an old log file spares each sync the update of its size.
        .setRecycleLogFileNum(32)
        // Bounds the time that recovery takes after a crash.
        .setMaxTotalWalSize(160 * MB)
        .setInfoLogLevel(InfoLogLevel.WARN_LEVEL)
        .setKeepLogFileNum(3)
        .setMaxLogFileSize(4 * MB);
  }

  ColumnFamilyOptions family(Family family) {
    BlockBasedTableConfig table =
        new BlockBasedTableConfig()
            .setBlockCache(blocks)
            .setBlockSize(16 << 10)
            .setCacheIndexAndFilterBlocks(true)
            .setCacheIndexAndFilterBlocksWithHighPriority(true)
            .setPinL0FilterAndIndexBlocksInCache(true)
            .setIndexType(IndexType.kBinarySearch);
    ColumnFamilyOptions options =
        own(new ColumnFamilyOptions())
            .setWriteBufferSize(16 * MB)
            .setCompressionType(CompressionType.LZ4_COMPRESSION);
    if (family == Family.STATE || family == Family.ORDERS) {
      table.setFilterPolicy(filter);
      options.setMemtableWholeKeyFiltering(true).setMemtablePrefixBloomSizeRatio(0.02);
    }
    if (family == Family.ORDERS) {
      // Random inserts are quicker into a buffer that fits the processor's cache. Eight make a
      // file.
      options
          .setWriteBufferSize(4 * MB)
          .setMinWriteBufferNumberToMerge(8)
          .setMaxWriteBufferNumber(16);
      // Tiers rewrite random keys less often than levels do, and only the oldest is worth packing.
      options
          .setCompactionStyle(CompactionStyle.UNIVERSAL)
          .setCompactionOptionsUniversal(
              own(new CompactionOptionsUniversal())
                  .setSizeRatio(20)
                  .setMinMergeWidth(5)
                  .setMaxSizeAmplificationPercent(1_000))
          .setLevel0FileNumCompactionTrigger(12)
          .setCompressionType(CompressionType.NO_COMPRESSION)
          .setBottommostCompressionType(CompressionType.LZ4_COMPRESSION);
    }
    return options.setTableFormatConfig(table);
  }

  @Override
  public void close() {
    owned.forEach(AbstractNativeReference::close);
  }
}
