package dev.dibs.benchmarks.contenders;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.dibs.benchmarks.harness.Entry;
import dev.dibs.race.load.Checkout;
import dev.dibs.race.load.Cleanup;
import dev.dibs.race.load.Contender;
import dev.dibs.race.load.Entrant;
import dev.dibs.race.load.Lane;
import dev.dibs.race.load.Sale;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisFuture;
import io.lettuce.core.RedisURI;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.api.async.RedisAsyncCommands;
import io.lettuce.core.api.sync.RedisCommands;
import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.NettyCustomizer;
import io.netty.channel.Channel;
import io.netty.handler.flush.FlushConsolidationHandler;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The checkout as one Lua script, pipelined through Lettuce to a Redis of its own. */
public final class RedisShop implements Contender {
  private static final int PIPELINE_DEPTH = 256;
  private static final List<Integer> CONNECTIONS_TO_TRY = List.of(1, 2, 4, 8);

  private static final String CHECKOUT =
      """
      local stock, order, history = KEYS[1], KEYS[2], KEYS[3]
      if redis.call('EXISTS', order) == 1 then return 1 end
      if tonumber(redis.call('GET', stock)) < tonumber(ARGV[1]) then return 0 end
      redis.call('DECRBY', stock, ARGV[1])
      redis.call('SET', order, ARGV[2])
      redis.call('RPUSH', history, ARGV[3])
      return 1""";

  private final Sale sale;
  private final RedisClient client;
  private final RedisCommands<String, String> owner;
  private final String script;
  private final List<Lane.Async> lanes = new ArrayList<>();

  /** Redis at its best number of connections, each with a full pipeline. */
  public static Entry entry(Sale sale) {
    return Entry.of(
        new Entrant("Redis", Entrant.Kind.SOUND, RedisShop::new),
        sale,
        CONNECTIONS_TO_TRY.stream().map(connections -> connections * PIPELINE_DEPTH).toList());
  }

  private RedisShop(Sale sale, Cleanup cleanup) throws IOException, InterruptedException {
    InetSocketAddress address = LocalRedis.start(cleanup);
    ClientResources resources = ClientResources.builder().nettyCustomizer(new Pipelining()).build();
    cleanup.add(() -> resources.shutdown(0, 2, SECONDS).get());
    this.sale = sale;
    this.client =
        cleanup.add(
            RedisClient.create(
                resources,
                RedisURI.create(address.getAddress().getHostAddress(), address.getPort())));
    this.owner = client.connect().sync();
    this.script = owner.scriptLoad(CHECKOUT);
    sale.skus().forEach(sku -> owner.set("stock:" + sku, Long.toString(sale.stock())));
  }

  @Override
  public List<Lane.Async> lanes(int inFlight) {
    while (lanes.size() < inFlight) {
      RedisAsyncCommands<String, String> redis = client.connect().async();
      lanes.addAll(
          Collections.nCopies(PIPELINE_DEPTH, (order, reply) -> checkOut(redis, order, reply)));
    }
    return List.copyOf(lanes.subList(0, inFlight));
  }

  private void checkOut(
      RedisAsyncCommands<String, String> redis, Checkout order, Lane.Reply reply) {
    String[] keys = {"stock:" + order.sku(), "order:" + order.orderId(), "history:" + order.sku()};
    String what = " " + order.quantity() + " " + System.currentTimeMillis();
    RedisFuture<Boolean> bought =
        redis.evalsha(
            script,
            ScriptOutputType.BOOLEAN,
            keys,
            Integer.toString(order.quantity()),
            order.sku() + what,
            order.orderId() + what);
    reply.follow(bought, Boolean::booleanValue);
  }

  @Override
  public List<Long> unitsSold() {
    return sale.skus().stream()
        .map(sku -> sale.stock() - Long.parseLong(owner.get("stock:" + sku)))
        .toList();
  }

  /** Sends many commands in one write; left alone, Lettuce makes a system call for each. */
  private static final class Pipelining implements NettyCustomizer {
    @Override
    public void afterChannelInitialized(Channel channel) {
      channel.pipeline().addFirst(new FlushConsolidationHandler(PIPELINE_DEPTH, true));
    }
  }
}
