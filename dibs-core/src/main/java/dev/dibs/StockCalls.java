package dev.dibs;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.dibs.internal.requests.Call;
import dev.dibs.internal.requests.Options;
import dev.dibs.internal.stock.LocationRequests;
import dev.dibs.internal.stock.StockRequests;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The operations on items.
 *
 * @param <R> what a call returns: an outcome, a future of one, or an action
 */
@CheckReturnValue
public class StockCalls<R> extends Calls<StockCalls<R>> {
  private final Function<Call<Item>, R> run;

  StockCalls(Function<Call<Item>, R> run, Options options) {
    super(options);
    this.run = run;
  }

  @Override
  final StockCalls<R> with(Options options) {
    return new StockCalls<>(run, options);
  }

  /** Creates an item with default settings. */
  public final R create(String sku, long onHand) {
    return create(sku, onHand, Settings.none());
  }

  /** Creates an item. One that exists is {@link Code#ALREADY_EXISTS}. */
  public final R create(String sku, long onHand, Settings settings) {
    return run.apply(call(new StockRequests.Create(sku, onHand, settings)));
  }

  /** Creates an item that always sells and ships, as far as the parts in its settings allow. */
  public final R createUntracked(String sku, Settings settings) {
    return create(sku, 0, settings.tracked(false));
  }

  /** Reads an item. */
  public final R get(String sku) {
    return run.apply(call(new StockRequests.Get(sku)));
  }

  /** Changes the named settings. */
  public final R update(String sku, Settings settings) {
    return run.apply(call(new StockRequests.Change(sku, settings)));
  }

  /**
   * Deletes an item and answers with its last view. One held or committed is {@link Code#IN_USE}.
   */
  public final R delete(String sku) {
    return run.apply(call(new StockRequests.Delete(sku)));
  }

  /** Adds units to the shelf or, with a negative delta, removes some. Needs an idempotency key. */
  public final R adjust(String sku, long delta) {
    return adjust(sku, delta, null);
  }

  /** Adjusts the shelf, with a reason for the history. Needs an idempotency key. */
  public final R adjust(String sku, long delta, @Nullable String reason) {
    return run.apply(call(new StockRequests.Adjust(sku, delta, reason, null, null)));
  }

  /** Adjusts the shelf of one location. Needs an idempotency key. */
  public final R adjustAt(String sku, String location, long delta, @Nullable String reason) {
    Objects.requireNonNull(location, "location");
    return run.apply(call(new StockRequests.Adjust(sku, delta, reason, location, null)));
  }

  /**
   * Adjusts the shelf, but removes only units that nobody was promised. Needs an idempotency key.
   *
   * @param location may be null unless the item has several
   */
  public final R adjustFree(
      String sku, @Nullable String location, long delta, @Nullable String reason) {
    return run.apply(call(new StockRequests.Adjust(sku, delta, reason, location, true)));
  }

  /** Sets what is on the shelf from a count, keeping the changes made since it was taken. */
  public final R count(String sku, Count count) {
    return run.apply(call(StockRequests.Recount.of(sku, null, count)));
  }

  /** Sets what is on the shelf of one location, whose own mark a count at a mark rests on. */
  public final R countAt(String sku, String location, Count count) {
    Objects.requireNonNull(location, "location");
    return run.apply(call(StockRequests.Recount.of(sku, location, count)));
  }

  /** Adds a location with default settings. */
  public final R addLocation(String sku, String location, long onHand) {
    return addLocation(sku, location, onHand, LocationSettings.none());
  }

  /**
   * Gives an item stock at one more location. What it had before its first is at {@link
   * Location#DEFAULT}. One that exists is {@link Code#ALREADY_EXISTS}.
   */
  public final R addLocation(String sku, String location, long onHand, LocationSettings settings) {
    Objects.requireNonNull(settings, "settings");
    return run.apply(call(new LocationRequests.Add(sku, location, onHand, settings)));
  }

  /** Changes the named settings of a location. */
  public final R updateLocation(String sku, String location, LocationSettings settings) {
    Objects.requireNonNull(settings, "settings");
    return run.apply(call(new LocationRequests.Change(sku, location, settings)));
  }

  /** Deletes a location with its stock. One with units held or committed is {@link Code#IN_USE}. */
  public final R deleteLocation(String sku, String location) {
    return run.apply(call(new LocationRequests.Delete(sku, location)));
  }

  /** Moves units that nobody was promised to another location. Needs an idempotency key. */
  public final R transfer(String sku, String from, String to, long quantity) {
    return transfer(sku, from, to, quantity, null);
  }

  /** Transfers units, with a reason for the history. Needs an idempotency key. */
  public final R transfer(
      String sku, String from, String to, long quantity, @Nullable String reason) {
    return run.apply(call(new LocationRequests.Transfer(sku, from, to, quantity, reason)));
  }
}
