package dev.dibs.internal.leases;

import dev.dibs.Lease;
import dev.dibs.internal.Json;
import dev.dibs.internal.kinds.Descriptor;
import dev.dibs.internal.kinds.Duty;
import dev.dibs.internal.kinds.Timing;
import dev.dibs.internal.rules.Dated;
import dev.dibs.internal.rules.Redate;
import dev.dibs.internal.rules.Txn;
import dev.dibs.store.Key;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A lease as it is stored. The entry is never removed, so that its token never falls.
 *
 * @param owner null once it is free
 */
public record LeaseState(long token, @Nullable String owner, long expiresAt, @Nullable Long datedAt)
    implements Dated {
  public static final Descriptor KIND =
      Descriptor.of('l', "lease", LeaseState.class)
          .duty(Duty.every(Duration.ofSeconds(10), Timing.CLOCK, ExpireLease::new))
          .redatedBy(Redate::new)
          .build();

  static final String HELD = "held";

  static Key key(String name) {
    return Key.of(KIND, name);
  }

  boolean liveIn(Txn txn) {
    return owner != null && !txn.reached(expiresAt);
  }

  LeaseState lasting(long millis, long from) {
    return new LeaseState(token, owner, from + millis, from);
  }

  @Override
  public LeaseState earlierBy(long millis) {
    return new LeaseState(
        token, owner, expiresAt - millis, Objects.requireNonNull(datedAt) - millis);
  }

  LeaseState freed() {
    return new LeaseState(token, null, expiresAt, null);
  }

  Lease view(Key key) {
    return new Lease(
        key.path(), Objects.requireNonNull(owner), token, Instant.ofEpochMilli(expiresAt));
  }

  @Override
  public int weight() {
    return 110 + Json.weight(owner);
  }

  @Override
  public long due() {
    return owner == null ? NEVER : expiresAt;
  }

  @Override
  public @Nullable String tag(Key key) {
    return owner == null ? null : HELD;
  }
}
