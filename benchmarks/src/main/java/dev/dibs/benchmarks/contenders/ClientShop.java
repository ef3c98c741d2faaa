package dev.dibs.benchmarks.contenders;

import dev.dibs.Dibs;
import dev.dibs.NewOrder;
import dev.dibs.client.DibsClient;
import dev.dibs.race.EffortCounter;
import dev.dibs.race.load.Checkout;
import dev.dibs.race.load.Cleanup;
import dev.dibs.race.load.Contender;
import dev.dibs.race.load.Effort;
import dev.dibs.race.load.Lane;
import dev.dibs.race.load.Sale;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Buys one hot item through clients of a server, which take the blocking callers in turn. The
 * server outlives the rounds, to keep its compiled code, so each set-up sells a new item.
 */
final class ClientShop implements Contender {
  private final String sku = "item-" + Checkout.freshId().substring(0, 8);
  private final EffortCounter counter = new EffortCounter();
  private final List<Dibs> clients = new ArrayList<>();

  ClientShop(InetSocketAddress server, int count, Sale sale, Cleanup cleanup) {
    for (int i = 0; i < count; i++) {
      clients.add(
          cleanup.add(
              DibsClient.builder("http://127.0.0.1:" + server.getPort())
                  .observer(counter)
                  .build()));
    }
    clients.get(0).stock().create(sku, sale.stock()).orThrow();
  }

  @Override
  public List<Lane.Blocking> lanes(int inFlight) {
    return IntStream.range(0, inFlight)
        .mapToObj(lane -> to(clients.get(lane % clients.size())))
        .toList();
  }

  private Lane.Blocking to(Dibs dibs) {
    return checkout -> {
      dibs.orders()
          .place(NewOrder.withId(checkout.orderId()).line(sku, checkout.quantity()))
          .orThrow();
      return true;
    };
  }

  @Override
  public List<Long> unitsSold() {
    return List.of(clients.get(0).stock().get(sku).orThrow().sold());
  }

  @Override
  public Effort effort() {
    return counter.soFar();
  }
}
