package dev.dibs.race;

import dev.dibs.Action;
import dev.dibs.Actions;
import dev.dibs.Dibs;
import dev.dibs.Item;
import dev.dibs.Line;
import dev.dibs.NewOrder;
import dev.dibs.Outcome;
import dev.dibs.Page;
import dev.dibs.Paging;
import dev.dibs.Settings;
import dev.dibs.race.load.Checkout;
import dev.dibs.race.load.Sale;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;

/** What a checkout asks of Dibs, through its public API. By default it works on items. */
@FunctionalInterface
public interface DibsWork {
  /** The most actions in a batch, and the most entries on a page. */
  int AT_ONCE = 1_000;

  DibsWork PURCHASE = checkout -> Actions.orders().place(order(checkout));

  static NewOrder order(Checkout checkout) {
    List<Line> lines = new ArrayList<>(checkout.skus().size());
    for (String sku : checkout.skus()) {
      lines.add(Line.item(sku, checkout.quantity()));
    }
    return new NewOrder(checkout.orderId(), null, lines, null, null);
  }

  Action<?> action(Checkout checkout);

  /** A second call, such as the confirmation of a hold, made once the first is done. */
  default Optional<Action<?>> followUp(Checkout checkout) {
    return Optional.empty();
  }

  default Settings itemSettings() {
    return Settings.none();
  }

  /** Makes a checkout outside any transaction, and waits for it. */
  default Outcome<?> await(Dibs dibs, Checkout checkout) {
    return run(dibs::run, checkout);
  }

  default Outcome<?> run(Function<Action<?>, Outcome<?>> call, Checkout checkout) {
    Outcome<?> first = call.apply(action(checkout));
    return first.isDone() ? followUp(checkout).<Outcome<?>>map(call).orElse(first) : first;
  }

  default CompletableFuture<? extends Outcome<?>> start(Dibs dibs, Checkout checkout) {
    CompletableFuture<? extends Outcome<?>> first = dibs.async().run(action(checkout));
    Optional<Action<?>> second = followUp(checkout);
    if (second.isEmpty()) {
      return first;
    }
    return first.<Outcome<?>>thenCompose(
        outcome ->
            outcome.isDone()
                ? dibs.async().run(second.get()).thenApply(last -> last)
                : CompletableFuture.completedFuture(outcome));
  }

  default void stock(Dibs dibs, Sale sale) {
    long[] stocks = sale.stocks();
    for (int from = 0; from < sale.items(); from += AT_ONCE) {
      dibs.batch(
              IntStream.range(from, Math.min(from + AT_ONCE, sale.items()))
                  .mapToObj(
                      item -> Actions.stock().create(Sale.sku(item), stocks[item], itemSettings()))
                  .toList())
          .forEach(Outcome::orThrow);
    }
  }

  default List<Long> unitsSold(Dibs dibs, Sale sale) {
    long[] sold = new long[sale.items()];
    Paging paging = Paging.first(AT_ONCE);
    do {
      Page<Item> page = dibs.stock().list(paging).orThrow();
      page.values().forEach(item -> sold[Sale.item(item.sku())] = item.sold());
      paging = paging.after(page.next());
    } while (paging.after() != null);
    return Arrays.stream(sold).boxed().toList();
  }
}
