package dev.dibs.embedded;

import dev.dibs.store.Key;
import dev.dibs.store.StoreException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A Bloom filter of all stored order ids and idempotency keys. It shows a new one to be new in one
 * read of memory, where RocksDB asks each buffer and file. Its size is fixed: past tens of millions
 * of keys it knows less and less, and RocksDB is asked again.
 */
final class KnownIds {
  private static final Logger LOG = LoggerFactory.getLogger(KnownIds.class);
  private static final int WORDS = (int) Math.min(1 << 21, Runtime.getRuntime().maxMemory() / 256);
  private static final int KEYS_A_SCAN = 10_000;

  /** With more keys than this in each word, the filter would rule out too few. */
  private static final int MOST_KEYS_A_WORD = 32;

  private final AtomicLongArray words = new AtomicLongArray(WORDS);
  private volatile boolean complete;

  /** Takes in a key that is being written. */
  void add(Key key) {
    long hash = hash(key);
    words.accumulateAndGet(word(hash), bits(hash), (old, bits) -> old | bits);
  }

  /** Tells whether a key is certain not to have been written. */
  boolean lacks(Key key) {
    long hash = hash(key);
    return complete && (~words.get(word(hash)) & bits(hash)) != 0;
  }

  /** Takes in the stored keys, which takes seconds for millions. Until then none is ruled out. */
  void learn(Database db) {
    try {
      Key last = null;
      for (long seen = 0; seen < (long) MOST_KEYS_A_WORD * WORDS; seen += KEYS_A_SCAN) {
        Key after = last;
        List<Key> keys = db.read(view -> EntryTables.keys(view, Family.ORDERS, after, KEYS_A_SCAN));
        keys.forEach(this::add);
        if (keys.size() < KEYS_A_SCAN) {
          complete = true;
          return;
        }
        last = keys.get(KEYS_A_SCAN - 1);
      }
    } catch (StoreException e) {
      LOG.debug("The stored ids were not all read, so each new one is looked up", e);
    }
  }

  private static long hash(Key key) {
    long hash = key.hashCode() * 0x9E3779B97F4A7C15L;
    return (hash ^ (hash >>> 32)) * 0x9E3779B97F4A7C15L;
  }

  private static int word(long hash) {
    return (int) (((hash >>> 32) * WORDS) >>> 32);
  }

  /** A shift of a long uses the low six bits of its distance. */
  private static long bits(long hash) {
    return 1L << (hash >>> 8) | 1L << (hash >>> 14) | 1L << (hash >>> 20) | 1L << (hash >>> 26);
  }
}
