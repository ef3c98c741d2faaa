package dev.dibs.dynamodb;

import dev.dibs.internal.pools.PoolState;
import dev.dibs.internal.stock.ItemState;
import dev.dibs.internal.upgrade.FormatMark;
import dev.dibs.internal.upgrade.Migration;
import dev.dibs.internal.upgrade.Migrations;
import dev.dibs.internal.upgrade.Upgradable;
import dev.dibs.store.Decoder;
import dev.dibs.store.Entry;
import dev.dibs.store.Portion;
import dev.dibs.store.Range;
import java.time.Duration;
import java.util.List;

/**
 * A table as an upgrade sees it.
 *
 * @param notice how long running instances take to stop at the {@link Fence}
 */
record TableUpgrade(String name, Table table, Layout layout, Duration notice)
    implements Upgradable {

  /**
   * Format 1 has no fence, but it can neither read nor replace an entry whose stamp is text, as
   * format 2 writes it. Every sale needs an item or a pool, so those are written again at once.
   */
  static final Migrations MIGRATIONS =
      Migrations.SHARED.and(Migration.rewriting(2, ItemState.KIND, PoolState.KIND));

  @Override
  public FormatMark mark() {
    return FormatRow.read(table).mark();
  }

  @Override
  public void replaceMark(FormatMark expected, FormatMark next) {
    table.write(List.of(new FormatRow(expected, layout.shards()).replacedBy(next)));
  }

  @Override
  public void awaitInstancesOf(int format) {
    if (format > 1) {
      Pause.atLeast(notice.toMillis());
    }
  }

  @Override
  public List<Entry> scan(Range.Prefixed range, int limit, Decoder decoder) {
    return new Scans(table, layout, new EntryRows(table, layout, decoder))
        .scan(range, limit, Portion.BYTES)
        .entries();
  }
}
