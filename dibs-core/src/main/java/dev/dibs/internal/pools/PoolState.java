package dev.dibs.internal.pools;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dibs.Event;
import dev.dibs.Pool;
import dev.dibs.internal.Json;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.kinds.Descriptor;
import dev.dibs.internal.kinds.Duty;
import dev.dibs.internal.kinds.Timing;
import dev.dibs.internal.notes.Note;
import dev.dibs.internal.notes.Noted;
import dev.dibs.internal.rules.Tags;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.supply.Availability;
import dev.dibs.internal.supply.Claim;
import dev.dibs.internal.supply.Offer;
import dev.dibs.internal.supply.Terms;
import dev.dibs.store.Entity;
import dev.dibs.store.Key;
import dev.dibs.store.Shiftable;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A pool as it is stored. Its count of free units decides; the range of free units only names them.
 *
 * @param incarnation tells it from other pools that have had its name; 0 in one from format 1
 * @param writer what makes the tag of this version unique; see {@link Tags}
 * @param reserved at least as many units as sales in callers' transactions have taken that {@code
 *     available} does not show yet
 * @param cursor the last unit picked, so that the next search skips the index entries of taken ones
 * @param layout null while it has no rows and no blocked units
 */
public record PoolState(
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) long incarnation,
    long version,
    int writer,
    long total,
    long available,
    long reserved,
    @Nullable String cursor,
    Terms terms,
    @Nullable Layout layout)
    implements Noted, Offer {
  public static final Descriptor KIND =
      Descriptor.of('p', "pool", PoolState.class)
          .duty(Duty.every(Duration.ofSeconds(1), Timing.CLOCK, PoolRemains::removing))
          .auditedBy(PoolAudit::enterPools)
          .build();

  private static final long DELETED = -1;

  /** Returns the key of a pool. */
  public static Key key(String pool) {
    return Key.of(KIND, pool);
  }

  /** Returns the pool at a key, or refuses. */
  static PoolState require(Txn txn, Key key) {
    return unlessDeleted(key, txn.require(key, PoolState.class));
  }

  @CanIgnoreReturnValue
  static PoolState unlessDeleted(Key key, PoolState pool) {
    return Refusal.unlessFound(key, pool.deleted() ? null : pool);
  }

  /** Tells whether it only stands for the {@link PoolRemains} of a pool. */
  boolean deleted() {
    return incarnation == DELETED;
  }

  /** Returns what stands for a deleted pool that has so many units left, and maybe rows. */
  PoolState remains(Txn txn, long units) {
    return new PoolState(
        DELETED, version + 1, txn.writer(), units, 0, 0, null, Terms.DEFAULT, layout);
  }

  /** Remains are due at once. */
  @Override
  public long due() {
    return deleted() ? 1 : NEVER;
  }

  /** Tells whether an entity is the pool that a claim took from. Sold units can outlive theirs. */
  static boolean gave(@Nullable Entity pool, Claim claim) {
    return pool instanceof PoolState state && state.incarnation == claim.incarnation();
  }

  /**
   * Returns the pool at a key for a sale, or refuses. The sale need not know the exact count,
   * unless the pool has rows: which of them is best depends on every sale before it.
   */
  static PoolState roughly(Txn txn, Key key) {
    PoolState pool = txn.roughly(key, PoolState.class);
    if (pool.hasRows() || pool.deleted()) {
      txn.relyExactly(key);
    }
    return unlessDeleted(key, pool);
  }

  Layout layoutOrNone() {
    return layout == null ? Layout.NONE : layout;
  }

  boolean hasRows() {
    return layoutOrNone().rows() > 0;
  }

  /** Returns how many units orders have. */
  long taken() {
    return total - available - layoutOrNone().blocked();
  }

  /** Returns the same version with another layout. */
  PoolState laidOut(Layout next) {
    Layout kept = next.equals(Layout.NONE) ? null : next;
    return new PoolState(
        incarnation, version, writer, total, available, reserved, cursor, terms, kept);
  }

  @Override
  public PoolState withTerms(Terms next) {
    return new PoolState(
        incarnation, version, writer, total, available, reserved, cursor, next, layout);
  }

  /** Returns the next version, with units added to or taken from the total and the free ones. */
  PoolState moved(Txn txn, long toTotal, long toAvailable) {
    return new PoolState(
        incarnation,
        version + 1,
        txn.writer(),
        total + toTotal,
        available + toAvailable,
        reserved,
        cursor,
        terms,
        layout);
  }

  /** Returns the same version, with the search for free units starting after this one. */
  PoolState pickedUpTo(String unit) {
    return new PoolState(
        incarnation, version, writer, total, available, reserved, unit, terms, layout);
  }

  @Override
  public String ownLimit(String pool) {
    return limitOf(pool, incarnation);
  }

  static String limitOf(String pool, long incarnation) {
    return incarnation == 0 ? "pool:" + pool : "pool-" + Long.toHexString(incarnation);
  }

  String etag() {
    return incarnation == 0 ? Tags.of(version, writer) : Tags.of(incarnation, version, writer);
  }

  Pool view(String name, Availability buyable) {
    return new Pool(
        name,
        total,
        buyable.units(),
        version,
        etag(),
        terms.perBuyerLimit(),
        terms.limitGroup(),
        terms.paused(),
        terms.opensAt(),
        terms.closesAt(),
        available,
        terms.uses(),
        buyable.onSale());
  }

  @Override
  public int gauges() {
    return 2;
  }

  @Override
  public long gauge(int index) {
    return index == LEVEL ? available : available - reserved;
  }

  @Override
  public long soldOutLevel() {
    return 0;
  }

  @Override
  public PoolState withReserved(long units) {
    return new PoolState(
        incarnation, version, writer, total, available, units, cursor, terms, layout);
  }

  @Override
  public boolean mayHaveNotes() {
    return reserved > 0;
  }

  @Override
  public PoolState after(String orderId, Note note) {
    return new PoolState(
        incarnation,
        version + 1,
        writer ^ note.salt(),
        total,
        available - note.taken(),
        reserved - note.taken(),
        cursor,
        terms,
        layout);
  }

  @Override
  public void settle(Txn txn, Key key, String orderId, Note note) {
    PoolState next = after(orderId, note);
    PoolEvents.relyOnSame(txn, key, this, next);
    txn.put(key, next);
    PoolEvents.announce(txn, key.path(), available, next, Event.Cause.CALLER);
  }

  @Override
  public boolean sameBasis(Shiftable other) {
    return other instanceof PoolState pool
        && incarnation == pool.incarnation
        && terms.equals(pool.terms)
        && Objects.equals(layout, pool.layout);
  }

  @Override
  public PoolState shifted(Shiftable from, Shiftable to) {
    PoolState before = (PoolState) from;
    PoolState after = (PoolState) to;
    return new PoolState(
        incarnation,
        version + after.version - before.version,
        writer ^ before.writer ^ after.writer,
        total,
        available + after.available - before.available,
        reserved + after.reserved - before.reserved,
        after.cursor,
        terms,
        layout);
  }

  @Override
  public int weight() {
    return 210 + Json.weight(cursor) + terms.weight() + (layout == null ? 0 : layout.weight());
  }
}
