package dev.dibs.internal.engine;

import dev.dibs.internal.orders.RedateHold;
import dev.dibs.internal.rules.Chore;
import dev.dibs.internal.rules.ClockReading;
import dev.dibs.internal.rules.Dated;
import dev.dibs.internal.rules.Redate;
import dev.dibs.store.Entity;
import dev.dibs.store.Key;
import dev.dibs.store.Kind;
import dev.dibs.store.Portion;
import dev.dibs.store.Range;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Finds the deadlines that a clock set while it ran ahead, and has them brought back. */
final class Redating {
  private static final int PAGE = 1_000;

  private final Shared shared;
  private final Chores chores;

  Redating(Shared shared, Engine engine) {
    this.shared = shared;
    this.chores = new Chores(shared, engine);
  }

  /** Goes over all deadlines once, and returns how many it found wrong. Some may be so still. */
  long run() {
    return redate(Kind.ORDER, RedateHold::new)
        + redate(Kind.LEASE, Redate::new)
        + redate(Kind.COUNTER, Redate::new)
        + redate(Kind.RECORD, Redate::new);
  }

  private long redate(Kind kind, Function<Key, Chore> chore) {
    ClockReading clock = shared.readClock();
    long found = 0;
    Range range = new Range.Due(kind, Entity.NEVER - 1, clock.latest(), Key.of(kind, ""));
    while (range != null) {
      Portion page = shared.store.scan(range, PAGE, Portion.BYTES);
      List<CompletableFuture<Chores.Ending>> attempts =
          page.entries().stream()
              .filter(entry -> ((Dated) entry.value()).aheadOf(clock) > 0)
              .map(entry -> chores.attempt(chore.apply(entry.key()), null))
              .toList();
      attempts.forEach(CompletableFuture::join);
      found += attempts.size();
      range = page.rest(range, PAGE);
    }
    return found;
  }
}
