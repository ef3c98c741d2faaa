package dev.dibs.internal.engine;

import dev.dibs.internal.kinds.Descriptor;
import dev.dibs.internal.rules.Chore;
import dev.dibs.internal.rules.ClockReading;
import dev.dibs.internal.rules.Dated;
import dev.dibs.store.Entity;
import dev.dibs.store.Key;
import dev.dibs.store.Kind;
import dev.dibs.store.Range;
import dev.dibs.store.Walk;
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
    long found = 0;
    for (Descriptor kind : shared.config.kinds().all()) {
      found += kind.redating().map(chore -> redate(kind, chore)).orElse(0L);
    }
    return found;
  }

  private long redate(Kind kind, Function<Key, Chore> chore) {
    ClockReading clock = shared.readClock();
    Range future = new Range.Due(kind, Entity.NEVER - 1, clock.latest(), Key.of(kind, ""));
    return new Walk(shared.store, future, PAGE)
        .sumOverPages(
            page -> {
              List<CompletableFuture<Chores.Ending>> attempts =
                  page.stream()
                      .filter(entry -> ((Dated) entry.value()).aheadOf(clock) > 0)
                      .map(entry -> chores.attempt(chore.apply(entry.key()), null))
                      .toList();
              attempts.forEach(CompletableFuture::join);
              return attempts.size();
            });
  }
}
