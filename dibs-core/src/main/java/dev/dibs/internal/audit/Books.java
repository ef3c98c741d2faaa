package dev.dibs.internal.audit;

import dev.dibs.store.Source;

/** One reading of a store for an audit, in which each subject enters its totals. */
public final class Books {
  private final Source source;
  private final Ledger ledger;
  private final Findings findings;

  Books(Source source, Ledger ledger, Findings findings) {
    this.source = source;
    this.ledger = ledger;
    this.findings = findings;
  }

  /** Returns the entries. */
  public Source source() {
    return source;
  }

  /** Enters what the entry with this stamp says the total is. */
  public void stored(Total total, long amount, long stamp) {
    ledger.stored(total, amount, stamp);
  }

  /** Enters what the entry with this stamp adds to the total. */
  public void counted(Total total, long amount, long stamp) {
    ledger.counted(total, amount, stamp);
  }

  /** Reports a total if two figures differ that no commit during the reading can set apart. */
  public void compare(Total total, long stored, long recomputed) {
    findings.compare(total, stored, recomputed);
  }

  /** Says how many things of a sort the reading has seen. */
  public void saw(Seen sort, long count) {
    findings.saw(sort, count);
  }

  /** The things whose number a report gives. */
  public enum Seen {
    ITEMS,
    POOLS,
    ORDERS
  }
}
