package dev.dibs.internal.pools;

import dev.dibs.Pool;
import dev.dibs.internal.Json;
import dev.dibs.internal.rules.IfMatch;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.stock.Terms;
import dev.dibs.store.Entity;
import dev.dibs.store.Key;
import dev.dibs.store.Kind;
import org.jspecify.annotations.Nullable;

/**
 * A pool as it is stored. Its count of free units decides; the range of free units only names them.
 *
 * @param cursor the last unit picked, so that the next search skips the index entries of taken ones
 */
public record PoolState(
    long version, long total, long available, @Nullable String cursor, Terms terms)
    implements Entity {

  /** Returns the key of a pool. */
  public static Key key(String pool) {
    return Key.of(Kind.POOL, pool);
  }

  /** Returns the pool at a key, or refuses. */
  public static PoolState require(Txn txn, Key key) {
    return txn.require(key, PoolState.class);
  }

  /** Returns the next version, with units added to or taken from the total and the free ones. */
  public PoolState moved(long toTotal, long toAvailable) {
    return new PoolState(version + 1, total + toTotal, available + toAvailable, cursor, terms);
  }

  /** Returns the same version, with the search for free units starting after this one. */
  public PoolState pickedUpTo(String unit) {
    return new PoolState(version, total, available, unit, terms);
  }

  String etag() {
    return IfMatch.etag(version);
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
  public int weight() {
    return 120 + Json.weight(cursor) + terms.weight();
  }
}
