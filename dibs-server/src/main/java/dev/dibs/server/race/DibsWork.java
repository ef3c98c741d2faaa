package dev.dibs.server.race;

import dev.dibs.Action;
import dev.dibs.Actions;
import dev.dibs.Dibs;
import dev.dibs.Item;
import dev.dibs.NewOrder;
import dev.dibs.Outcome;
import dev.dibs.Page;
import dev.dibs.Paging;
import dev.dibs.server.race.load.Checkout;
import dev.dibs.server.race.load.Sale;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** What a checkout asks of Dibs, through its public API. By default it works on items. */
@FunctionalInterface
public interface DibsWork {
  /** The most actions in a batch, and the most entries on a page. */
  int AT_ONCE = 1_000;

  DibsWork PURCHASE = checkout -> Actions.orders().place(order(checkout));

  static NewOrder order(Checkout checkout) {
    return NewOrder.withId(checkout.orderId()).line(checkout.sku(), checkout.quantity());
  }

  Action<?> action(Checkout checkout);

  default Outcome<?> run(Dibs dibs, Checkout checkout) {
    return dibs.run(action(checkout));
  }

  default CompletableFuture<? extends Outcome<?>> start(Dibs dibs, Checkout checkout) {
    return dibs.async().run(action(checkout));
  }

  default void stock(Dibs dibs, Sale sale) {
    for (int from = 0; from < sale.items(); from += AT_ONCE) {
      dibs.batch(
              IntStream.range(from, Math.min(from + AT_ONCE, sale.items()))
                  .mapToObj(item -> Actions.stock().create(Sale.sku(item), sale.stock()))
                  .toList())
          .forEach(Outcome::orThrow);
    }
  }

  default List<Long> unitsSold(Dibs dibs, Sale sale) {
    List<Long> sold = new ArrayList<>();
    Paging paging = Paging.first(AT_ONCE);
    do {
      Page<Item> page = dibs.stock().list(paging).orThrow();
      page.values().forEach(item -> sold.add(item.sold()));
      paging = paging.after(page.next());
    } while (paging.after() != null);
    return sold;
  }
}
