package dev.dibs.internal.audit;

import dev.dibs.Audit;
import dev.dibs.internal.audit.Ledger.Tally;
import dev.dibs.internal.rules.Query;
import dev.dibs.store.Snapshot;
import dev.dibs.store.Source;
import dev.dibs.store.Store;
import dev.dibs.store.StoreException;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Audits a store. One reading of everything proves a sound store sound. If a bucket of the {@link
 * Ledger} is off, a second reading names the totals in it.
 *
 * <p>Without a snapshot, a difference may only mean that the total moved while it was read. So a
 * third reading follows a pause, and a difference counts only if it rests on the very same entries
 * both times. Every reading takes a total before what it is recomputed from, and whatever changes
 * the latter also writes the former: so that total stood still throughout the second reading.
 */
public final class Auditor {
  /** How long an index may lag without raising a false alarm. */
  private static final Duration INDEX_LAG = Duration.ofSeconds(2);

  private final Source source;
  private final List<Consumer<Books>> parts;
  private final boolean frozen;
  private final Findings findings = new Findings();

  private Auditor(Source source, List<Consumer<Books>> parts, boolean frozen) {
    this.parts = parts;
    this.source = source;
    this.frozen = frozen;
  }

  /** Returns the query that audits a store. Each reading runs the parts in their order. */
  public static Query<Audit> of(Store store, List<Consumer<Books>> parts) {
    return lookup -> {
      Optional<Snapshot> moment = store.snapshot();
      if (moment.isEmpty()) {
        return new Auditor(store, parts, false).run();
      }
      try (Snapshot snapshot = moment.get()) {
        return new Auditor(snapshot, parts, true).run();
      }
    };
  }

  private Audit run() {
    BitSet suspects = read(new BitSet()).unbalanced();
    if (suspects.cardinality() > Findings.MOST) {
      suspects = suspects.get(0, suspects.stream().skip(Findings.MOST).findFirst().orElseThrow());
      findings.truncate();
    }
    if (!suspects.isEmpty()) {
      examine(suspects);
    }
    return findings.report();
  }

  private void examine(BitSet suspects) {
    Map<Total, Tally> differences = read(suspects).differences();
    Map<Total, Tally> again = frozen || differences.isEmpty() ? differences : readLater(suspects);
    differences.forEach(
        (total, tally) -> {
          if (tally.equals(again.get(total))) {
            findings.compare(total, tally.stored(), tally.recomputed());
          } else {
            findings.moved(total);
          }
        });
  }

  private Map<Total, Tally> readLater(BitSet suspects) {
    try {
      Thread.sleep(INDEX_LAG.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new StoreException(StoreException.Problem.UNAVAILABLE, "the audit was interrupted", e);
    }
    return read(suspects).differences();
  }

  private Ledger read(BitSet watched) {
    Ledger ledger = new Ledger(watched);
    Books books = new Books(source, ledger, findings);
    parts.forEach(part -> part.accept(books));
    return ledger;
  }
}
