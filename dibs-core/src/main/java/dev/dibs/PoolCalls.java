package dev.dibs;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.dibs.internal.pools.PoolRequests;
import dev.dibs.internal.requests.Call;
import dev.dibs.internal.requests.Options;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/**
 * The operations on pools of named units. Orders take the units.
 *
 * @param <P> what a call on a pool returns: an outcome, a future of one, or an action
 * @param <U> the same for a unit
 */
@CheckReturnValue
public class PoolCalls<P, U> extends Calls<PoolCalls<P, U>> {
  private final Function<Call<Pool>, P> run;
  private final Function<Call<Unit>, U> runOnUnit;

  PoolCalls(Function<Call<Pool>, P> run, Function<Call<Unit>, U> runOnUnit, Options options) {
    super(options);
    this.run = run;
    this.runOnUnit = runOnUnit;
  }

  @Override
  final PoolCalls<P, U> with(Options options) {
    return new PoolCalls<>(run, runOnUnit, options);
  }

  /** Adds units, creating the pool if need be. Units that it has already stay as they are. */
  public final P addUnits(String pool, List<String> units) {
    return addUnits(pool, units, Settings.none());
  }

  /** Adds units, creating the pool with these settings if need be. */
  public final P addUnits(String pool, List<String> units, Settings settings) {
    return run.apply(call(new PoolRequests.Add(pool, new ArrayList<>(units), null, settings)));
  }

  /** Adds seats that are neighbours in this order. Rows are best first in the order of adding. */
  public final P addRow(String pool, String row, List<String> units) {
    return addRow(pool, row, units, Settings.none());
  }

  /** Adds a row, creating the pool with these settings if need be. */
  public final P addRow(String pool, String row, List<String> units, Settings settings) {
    Objects.requireNonNull(row, "row");
    return run.apply(call(new PoolRequests.Add(pool, new ArrayList<>(units), row, settings)));
  }

  /** Keeps units off sale, with no order. A taken one is {@link Code#IN_USE}. */
  public final P block(String pool, List<String> units) {
    return run.apply(call(new PoolRequests.Block(pool, new ArrayList<>(units))));
  }

  /** Puts blocked units back on sale. The others stay as they are. */
  public final P unblock(String pool, List<String> units) {
    return run.apply(call(new PoolRequests.Unblock(pool, new ArrayList<>(units))));
  }

  /** Removes free units. A taken one is {@link Code#IN_USE}. */
  public final P removeUnits(String pool, List<String> units) {
    return run.apply(call(new PoolRequests.Remove(pool, new ArrayList<>(units))));
  }

  /** Reads a pool. */
  public final P get(String pool) {
    return run.apply(call(new PoolRequests.Get(pool)));
  }

  /** Changes the named settings. */
  public final P update(String pool, Settings settings) {
    return run.apply(call(new PoolRequests.Change(pool, settings)));
  }

  /** Deletes a pool and answers with its last view. One with a held unit is {@link Code#IN_USE}. */
  public final P delete(String pool) {
    return run.apply(call(new PoolRequests.Delete(pool)));
  }

  /** Reads a unit. */
  public final U getUnit(String pool, String unit) {
    return runOnUnit.apply(call(new PoolRequests.GetOne(pool, unit)));
  }
}
