package dev.dibs.benchmarks.rows;

import dev.dibs.benchmarks.contenders.DibsWorks;
import dev.dibs.benchmarks.contenders.SqlPeers;
import dev.dibs.benchmarks.harness.Row;
import dev.dibs.server.race.load.Sale;
import java.time.Duration;
import java.util.Locale;

/** Every row, under the name that picks it on the command line. */
public enum Rows {
  HOT(new HotItem(Duration.ZERO, 20, 10)),
  DELAY(new HotItem(Duration.ofMillis(1), 100, 15)),
  SPREAD(new ManyItems()),
  EMBEDDED(new Embedded()),
  ALONE(new LoneCaller()),
  INSTANCES(new Instances()),
  HTTP(new Http()),
  BATCHES(new HttpBatches()),
  REFUSALS(new Refusals()),
  HOLDS(
      new Feature(
          "hold then confirm, PostgreSQL",
          DibsWorks.HOLD_THEN_CONFIRM,
          SqlPeers.HOLD_THEN_CONFIRM,
          Sale.PLENTY)),
  COUNTER(
      new Feature("one hot counter, PostgreSQL", DibsWorks.COUNTER, SqlPeers.COUNTER, Sale.PLENTY)),
  RECORD(new Feature("one hot record, PostgreSQL", DibsWorks.RECORD, SqlPeers.RECORD, Sale.PLENTY)),
  POOL(
      new Feature(
          "any unit of a pool of 200,000, PostgreSQL",
          DibsWorks.ANY_UNIT,
          SqlPeers.ANY_UNIT,
          200_000)),
  INSIDE(new CallersTransaction()),
  DYNAMO(new Dynamo()),
  GROWTH(new Growth()),
  EXPIRY(new Expiry()),
  SHAPES(new Shapes()),
  CALLS(new EachCall());

  @SuppressWarnings("ImmutableEnumChecker") // Rows hold no state.
  private final Row row;

  Rows(Row row) {
    this.row = row;
  }

  public Row row() {
    return row;
  }

  /** The slow rows, from {@link #GROWTH} on, run only when they are named. */
  public boolean runsByDefault() {
    return compareTo(GROWTH) < 0;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
