package dev.dibs;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.dibs.internal.backend.AsyncBackend;
import dev.dibs.internal.orders.OrderRequests;
import dev.dibs.internal.requests.Options;
import dev.dibs.internal.stock.StockRequests;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/** Items and their stock, without waiting. */
@CheckReturnValue
public final class AsyncStock extends StockCalls<CompletableFuture<Outcome<Item>>> {
  private final AsyncBackend backend;

  AsyncStock(AsyncBackend backend) {
    super(backend::callAsync, Options.NONE);
    this.backend = backend;
  }

  /** Lists items by sku. */
  public CompletableFuture<Outcome<Page<Item>>> list(Paging paging) {
    return backend.listAsync(new StockRequests.ListItems(null, paging));
  }

  /** Lists the items whose sku starts with {@code prefix}. */
  public CompletableFuture<Outcome<Page<Item>>> search(String prefix, Paging paging) {
    return backend.listAsync(
        new StockRequests.ListItems(Objects.requireNonNull(prefix, "prefix"), paging));
  }

  /** Lists an item's changes, oldest first. They outlive the item. */
  public CompletableFuture<Outcome<Page<HistoryEntry>>> history(String sku, Paging paging) {
    return backend.listAsync(
        new StockRequests.ListHistory(sku, StockRequests.First.OLDEST, paging));
  }

  /** Lists an item's changes, newest first. */
  public CompletableFuture<Outcome<Page<HistoryEntry>>> recentHistory(String sku, Paging paging) {
    return backend.listAsync(
        new StockRequests.ListHistory(sku, StockRequests.First.NEWEST, paging));
  }

  /** Lists the live holds on an item, the first to expire first. */
  public CompletableFuture<Outcome<Page<Order>>> holds(String sku, Paging paging) {
    return backend.listAsync(new OrderRequests.ListHolds(sku, paging));
  }
}
