package dev.dibs.internal.pools;

import dev.dibs.Pool;
import dev.dibs.internal.Json;
import dev.dibs.internal.rules.Tags;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.stock.Terms;
import dev.dibs.store.Key;
import dev.dibs.store.Kind;
import dev.dibs.store.Shiftable;
import org.jspecify.annotations.Nullable;

/**
 * A pool as it is stored. Its count of free units decides; the range of free units only names them.
 *
 * @param writer what makes the tag of this version unique; see {@link Tags}
 * @param cursor the last unit picked, so that the next search skips the index entries of taken ones
 */
public record PoolState(
    long version, int writer, long total, long available, @Nullable String cursor, Terms terms)
    implements Shiftable {
  private static final int AVAILABLE = 0;

  /** Returns the key of a pool. */
  public static Key key(String pool) {
    return Key.of(Kind.POOL, pool);
  }

  /** Returns the pool at a key, or refuses. */
  public static PoolState require(Txn txn, Key key) {
    return txn.require(key, PoolState.class);
  }

  /** Returns the pool at a key for a sale, which need not know its exact count, or refuses. */
  public static PoolState roughly(Txn txn, Key key) {
    return txn.roughly(key, PoolState.class);
  }

  /** Returns how many units are free, or {@code wanted} if that many are. */
  public long availableUpTo(Txn txn, Key key, long wanted) {
    long enough = Math.min(wanted, available);
    txn.rely(key, AVAILABLE, enough, available < wanted ? available : Long.MAX_VALUE);
    return enough;
  }

  /** Returns the next version, with units added to or taken from the total and the free ones. */
  public PoolState moved(Txn txn, long toTotal, long toAvailable) {
    return new PoolState(
        version + 1, txn.writer(), total + toTotal, available + toAvailable, cursor, terms);
  }

  /** Returns the same version, with the search for free units starting after this one. */
  public PoolState pickedUpTo(String unit) {
    return new PoolState(version, writer, total, available, unit, terms);
  }

  String etag() {
    return Tags.of(version, writer);
  }

  Pool view(String name) {
    return new Pool(
        name,
        total,
        available,
        version,
        etag(),
        terms.perBuyerLimit(),
        terms.limitGroup(),
        terms.paused(),
        terms.opensAt(),
        terms.closesAt());
  }

  @Override
  public int gauges() {
    return 1;
  }

  @Override
  public long gauge(int index) {
    return available;
  }

  @Override
  public boolean sameBasis(Shiftable other) {
    return other instanceof PoolState pool && terms.equals(pool.terms);
  }

  @Override
  public PoolState shifted(Shiftable from, Shiftable to) {
    PoolState before = (PoolState) from;
    PoolState after = (PoolState) to;
    return new PoolState(
        version + after.version - before.version,
        after.version == before.version ? writer : after.writer,
        total,
        available + after.available - before.available,
        after.cursor,
        terms);
  }

  @Override
  public int weight() {
    return 140 + Json.weight(cursor) + terms.weight();
  }
}
