package dev.dibs.internal.leases;

import com.fasterxml.jackson.databind.JsonNode;
import dev.dibs.Done;
import dev.dibs.LeaseTurn;
import dev.dibs.internal.Json;
import dev.dibs.internal.input.Check;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.rules.Command;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.Txn;
import dev.dibs.store.Key;
import java.time.Duration;
import java.util.List;
import java.util.Objects;

/**
 * Draws tickets for a group's new waiters, and says which of its tickets is first. It writes only
 * when that is news, so a group also uses it to ask whether its turn has come.
 */
final class QueueForLease implements Command<LeaseTurn> {
  private static final long MOST_ARRIVALS = 100_000;

  private final Key key;
  private final long group;
  private final long ticket;
  private final long arrivals;
  private final long wait;

  QueueForLease(String name, long group, long ticket, long arrivals, Duration wait) {
    this.key = LeaseState.key(Check.name("name", name));
    this.group = group;
    this.ticket = Check.total("ticket", ticket);
    this.arrivals = Check.range("arrivals", arrivals, 0, MOST_ARRIVALS);
    if (!LeaseRequests.mayWait(wait)) {
      throw new Refusal(LeaseRequests.BAD_WAIT);
    }
    this.wait = wait.toMillis();
  }

  @Override
  public void load(Keys keys) {
    keys.need(key);
  }

  @Override
  public Done<LeaseTurn> decide(Txn txn) {
    LeaseState before = LeaseState.at(txn, key);
    LeaseQueue queue = before.queueOrNone();
    long drawn = queue.drawn() + 1;
    long first = ticket == 0 && arrivals > 0 ? drawn : ticket;
    if (!queue.has(group, first)) {
      long until = txn.now() + wait + LeaseQueue.TURN_MILLIS;
      queue = queue.with(group, first == 0 ? null : new LeaseQueue.Group(group, first, until));
    }
    boolean free = before.owner() == null;
    LeaseState after = before.queued(queue.drawing(arrivals));
    if (free && !Objects.equals(queue.first(), before.queueOrNone().first())) {
      after = after.turnBeginning(txn.now());
    }
    LeaseTurn turn = new LeaseTurn(drawn, free && first != 0 && queue.admits(group), after.token());
    if (after.equals(before)) {
      return Done.unchanged(turn);
    }
    txn.put(key, after);
    return Done.changed(turn);
  }

  @Override
  public LeaseUse leaseUse() {
    return LeaseUse.ONLY;
  }

  @Override
  public String name() {
    return "queueForLease";
  }

  @Override
  public List<?> meaning() {
    return List.of(key.path(), group, ticket, arrivals, wait);
  }

  @Override
  public LeaseTurn restore(JsonNode view) {
    return Json.read(view, LeaseTurn.class);
  }
}
