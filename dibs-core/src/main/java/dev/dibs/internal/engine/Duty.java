package dev.dibs.internal.engine;

import dev.dibs.internal.counters.ExpireCounter;
import dev.dibs.internal.leases.ExpireLease;
import dev.dibs.internal.notes.Notes;
import dev.dibs.internal.orders.ExpireOrder;
import dev.dibs.internal.records.ExpireRecord;
import dev.dibs.internal.rules.Chore;
import dev.dibs.internal.rules.Discard;
import dev.dibs.internal.stock.Opening;
import dev.dibs.store.Key;
import dev.dibs.store.Kind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** What is done about the entries of one kind when they fall due, and how often they are sought. */
record Duty(Kind kind, Duration interval, Timing timing, Function<Key, Chore> chore) {

  static List<Duty> all(boolean joinable) {
    List<Duty> duties = new ArrayList<>();
    duties.add(new Duty(Kind.ORDER, Duration.ofMillis(250), Timing.CLOCK, ExpireOrder::new));
    duties.add(new Duty(Kind.RECEIPT, Duration.ofSeconds(10), Timing.EARLIEST, Discard::new));
    duties.add(new Duty(Kind.RECORD, Duration.ofSeconds(1), Timing.SURELY_DUE, ExpireRecord::new));
    duties.add(new Duty(Kind.OPENING, Duration.ofSeconds(1), Timing.CLOCK, Opening::announcing));
    duties.add(
        new Duty(Kind.COUNTER, Duration.ofSeconds(2), Timing.SURELY_DUE, ExpireCounter::new));
    duties.add(new Duty(Kind.LEASE, Duration.ofSeconds(10), Timing.CLOCK, ExpireLease::new));
    if (joinable) {
      duties.add(new Duty(Kind.NOTE, Duration.ofMillis(250), Timing.AT_ONCE, Notes::settling));
    }
    return duties;
  }
}
