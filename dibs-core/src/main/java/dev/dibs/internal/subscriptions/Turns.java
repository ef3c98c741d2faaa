package dev.dibs.internal.subscriptions;

import dev.dibs.Code;
import dev.dibs.DibsException;
import dev.dibs.HeldLease;
import dev.dibs.Outcome;
import dev.dibs.Receiver;
import dev.dibs.SubscriptionStatus;
import dev.dibs.internal.events.Follower;
import dev.dibs.internal.events.Pump;
import dev.dibs.internal.requests.ActionRequest;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One reader's part in a subscription. It waits for the subscription's lease, delivers from the
 * stored cursor while it has that, and saves the cursor now and then.
 */
public final class Turns implements Follower.Work {
  private static final Logger LOG = LoggerFactory.getLogger(Turns.class);
  private static final String OWNER = "process " + ProcessHandle.current().pid();
  private static final Duration LEASE = Duration.ofSeconds(10);
  private static final Duration SAVE_BUSY = Duration.ofSeconds(1);

  /** So that the cursor of a quiet shop does not expire, and a deletion is noticed. */
  private static final Duration SAVE_QUIET = Duration.ofMinutes(1);

  /** What a reader needs of its Dibs. */
  public interface Access {
    Outcome<SubscriptionStatus> call(ActionRequest<SubscriptionStatus> request);

    Outcome<HeldLease> hold(String name, String owner, Duration ttl);

    Pump pump(@Nullable String cursor, Receiver receiver);
  }

  private final String name;
  private final Receiver receiver;
  private final Access dibs;
  private volatile Pump pump;
  private @Nullable HeldLease lease;
  private long savedAt;
  private long deliveredWhenSaved;

  /** Takes part in a subscription that exists. */
  public Turns(SubscriptionStatus status, Receiver receiver, Access dibs) {
    this.name = status.name();
    this.receiver = receiver;
    this.dibs = dibs;
    this.pump = dibs.pump(status.cursor(), receiver);
  }

  @Override
  public Duration step() {
    HeldLease held = lease;
    if (held == null) {
      return take() ? Duration.ZERO : Pump.RETRY;
    }
    if (!held.isHeld() || (isTimeToSave() && !save(held))) {
      finish();
      return Duration.ZERO;
    }
    try {
      return pump.step();
    } catch (DibsException e) {
      // A cursor past the end of the feed is invalid rather than expired.
      if (e.code() != Code.CURSOR_EXPIRED && e.code() != Code.INVALID_REQUEST) {
        LOG.warn("The subscription '{}' cannot read the feed: {}", name, e.getMessage());
        return Pump.RETRY;
      }
      LOG.error(
          "The subscription '{}' may have missed events, and goes on from the oldest that is kept: {}",
          name,
          e.getMessage());
      startAt(null);
      return Duration.ZERO;
    }
  }

  private boolean take() {
    Outcome<HeldLease> taken = dibs.hold(SubscriptionState.leaseOf(name), OWNER, LEASE);
    if (!taken.isDone()) {
      if (taken.code() != Code.LEASE_HELD) {
        LOG.warn("The subscription '{}' waits: {}", name, taken.message());
      }
      return false;
    }
    Outcome<SubscriptionStatus> stored = dibs.call(new SubscriptionRequests.Get(name));
    if (!stored.isDone()) {
      taken.orThrow().close();
      endIfDeleted(stored);
      return false;
    }
    lease = taken.orThrow();
    startAt(stored.orThrow().cursor());
    return true;
  }

  private void startAt(@Nullable String cursor) {
    pump = dibs.pump(cursor, receiver);
    deliveredWhenSaved = 0;
    savedAt = System.nanoTime();
  }

  private boolean isTimeToSave() {
    Duration interval = pump.delivered() > deliveredWhenSaved ? SAVE_BUSY : SAVE_QUIET;
    return System.nanoTime() - savedAt >= interval.toNanos();
  }

  /** Returns whether the turn goes on. A save that fails is left to the next one. */
  private boolean save(HeldLease held) {
    savedAt = System.nanoTime();
    Outcome<SubscriptionStatus> saved = advance(held);
    if (saved == null) {
      return true;
    }
    endIfDeleted(saved);
    if (saved.isDone()) {
      deliveredWhenSaved = pump.delivered();
    }
    return saved.code() != Code.LEASE_LOST;
  }

  private @Nullable Outcome<SubscriptionStatus> advance(HeldLease held) {
    String cursor = pump.cursor();
    return cursor == null
        ? null
        : dibs.call(new SubscriptionRequests.Advance(name, held.token(), cursor));
  }

  private static void endIfDeleted(Outcome<SubscriptionStatus> outcome) {
    if (outcome.code() == Code.NOT_FOUND) {
      outcome.orThrow();
    }
  }

  @Override
  public void finish() {
    try (HeldLease held = lease) {
      lease = null;
      if (held != null) {
        Outcome<SubscriptionStatus> unused = advance(held);
      }
    }
  }

  @Override
  public @Nullable String cursor() {
    return pump.cursor();
  }
}
