package dev.dibs;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.dibs.internal.stock.AdjustItem;
import dev.dibs.internal.stock.CountItem;
import dev.dibs.internal.stock.CreateItem;
import dev.dibs.internal.stock.DeleteItem;
import dev.dibs.internal.stock.GetItem;
import dev.dibs.internal.stock.UpdateItem;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The operations on items.
 *
 * @param <R> what a call returns: an outcome, a future of one, or an action
 */
@CheckReturnValue
public class StockCalls<R> extends Calls<StockCalls<R>> {
  private final Function<Action<Item>, R> run;

  StockCalls(Function<Action<Item>, R> run, Options options) {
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
    return run.apply(options.creating(tag -> new CreateItem(sku, tag, onHand, settings)));
  }

  /** Reads an item. */
  public final R get(String sku) {
    return run.apply(Options.read(() -> new GetItem(sku)));
  }

  /** Changes the named settings. */
  public final R update(String sku, Settings settings) {
    return run.apply(options.tagged(tag -> new UpdateItem(sku, tag, settings)));
  }

  /**
   * Deletes an item and answers with its last view. One held or committed is {@link Code#IN_USE}.
   */
  public final R delete(String sku) {
    return run.apply(options.tagged(tag -> new DeleteItem(sku, tag)));
  }

  /** Adds units to the shelf or, with a negative delta, removes some. Needs an idempotency key. */
  public final R adjust(String sku, long delta) {
    return adjust(sku, delta, null);
  }

  /** Adjusts the shelf, with a reason for the history. Needs an idempotency key. */
  public final R adjust(String sku, long delta, @Nullable String reason) {
    return run.apply(options.tagged(tag -> new AdjustItem(sku, tag, delta, reason)));
  }

  /** Sets what is on the shelf from a count, keeping the changes made since it was taken. */
  public final R count(String sku, Count count) {
    return run.apply(options.tagged(tag -> new CountItem(sku, tag, count)));
  }
}
