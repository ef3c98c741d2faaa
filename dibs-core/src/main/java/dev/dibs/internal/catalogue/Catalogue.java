package dev.dibs.internal.catalogue;

import dev.dibs.internal.backup.RestoreMark;
import dev.dibs.internal.counters.CounterState;
import dev.dibs.internal.engine.ClockMark;
import dev.dibs.internal.kinds.Kinds;
import dev.dibs.internal.leases.LeaseState;
import dev.dibs.internal.notes.Note;
import dev.dibs.internal.orders.Allowance;
import dev.dibs.internal.orders.OrderState;
import dev.dibs.internal.pools.PoolState;
import dev.dibs.internal.pools.UnitState;
import dev.dibs.internal.records.RecordState;
import dev.dibs.internal.stock.Format1Note;
import dev.dibs.internal.stock.HistoryPage;
import dev.dibs.internal.stock.ItemState;
import dev.dibs.internal.stock.Opening;
import dev.dibs.internal.supply.LimitGroup;
import dev.dibs.internal.transactions.Receipt;

/** Lists what the subjects declare. */
public final class Catalogue {

  /**
   * Every kind of entry, with its chores and its audit. An audit reads them in this order, so a
   * kind that holds a total comes before the kinds from which that total is recomputed.
   */
  public static final Kinds KINDS =
      new Kinds(
          PoolState.KIND,
          UnitState.KIND,
          Allowance.KIND,
          LimitGroup.KIND,
          ItemState.KIND,
          HistoryPage.KIND,
          OrderState.KIND,
          Receipt.KIND,
          RecordState.KIND,
          Opening.KIND,
          CounterState.KIND,
          LeaseState.KIND,
          Note.KIND,
          Format1Note.KIND,
          ClockMark.KIND,
          RestoreMark.KIND);

  private Catalogue() {}
}
