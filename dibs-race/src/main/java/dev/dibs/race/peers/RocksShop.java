package dev.dibs.race.peers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dibs.race.load.Checkout;
import dev.dibs.race.load.Cleanup;
import dev.dibs.race.load.Contender;
import dev.dibs.race.load.Disk;
import dev.dibs.race.load.Entrant;
import dev.dibs.race.load.Lane;
import dev.dibs.race.load.Sale;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;

/** A shop written straight on RocksDB, with one synced write for each checkout. */
public final class RocksShop implements Contender {
  private static final String ORDERS = "order/";

  private final RocksDB db;
  private final WriteOptions synced;
  private final boolean locking;
  private final Map<String, Object> locks = new HashMap<>();
  private final AtomicLong historyPosition = new AtomicLong();

  /** The naive shop, which oversells, and the same with a lock around each item. */
  public static List<Entrant> entrants(Disk disk) {
    return List.of(
        new Entrant(
            "check then update",
            Entrant.Kind.BROKEN,
            (sale, cleanup) -> new RocksShop(disk, sale, false, cleanup)),
        new Entrant(
            "lock per item",
            Entrant.Kind.SOUND,
            (sale, cleanup) -> new RocksShop(disk, sale, true, cleanup)));
  }

  private RocksShop(Disk disk, Sale sale, boolean locking, Cleanup cleanup)
      throws IOException, RocksDBException {
    RocksDB.loadLibrary();
    String folder = disk.scratchFolder(cleanup).toString();
    this.db =
        cleanup.add(RocksDB.open(cleanup.add(new Options()).setCreateIfMissing(true), folder));
    this.synced = cleanup.add(new WriteOptions()).setSync(true);
    this.locking = locking;
    try (WriteBatch batch = new WriteBatch()) {
      long[] stocks = sale.stocks();
      for (String sku : sale.skus()) {
        locks.put(sku, new Object());
        batch.put(stockKey(sku), number(stocks[Sale.item(sku)]));
      }
      db.write(synced, batch);
    }
  }

  @Override
  public List<Lane.Blocking> lanes(int inFlight) {
    return Collections.nCopies(
        inFlight, order -> checkOutLocking(locking ? order.skusInKeyOrder() : List.of(), order));
  }

  private boolean checkOutLocking(List<String> skus, Checkout order) throws RocksDBException {
    if (skus.isEmpty()) {
      return checkOut(order);
    }
    synchronized (Objects.requireNonNull(locks.get(skus.get(0)))) {
      return checkOutLocking(skus.subList(1, skus.size()), order);
    }
  }

  private boolean checkOut(Checkout order) throws RocksDBException {
    byte[] orderKey = utf8(ORDERS + order.orderId());
    if (db.get(orderKey) != null) {
      return true;
    }
    try (WriteBatch batch = new WriteBatch()) {
      for (String sku : order.skus()) {
        byte[] stockKey = stockKey(sku);
        long left = ByteBuffer.wrap(db.get(stockKey)).getLong() - order.quantity();
        if (left < 0) {
          return false;
        }
        batch.put(stockKey, number(left));
        batch.put(
            utf8("history/" + sku + "/" + historyPosition.incrementAndGet()),
            utf8(order.quantity() + " " + order.orderId()));
      }
      batch.put(orderKey, utf8(order.quantity() + " " + String.join(" ", order.skus())));
      db.write(synced, batch);
    }
    return true;
  }

  @Override
  public List<Long> unitsSold() {
    long[] sold = new long[locks.size()];
    try (RocksIterator orders = db.newIterator()) {
      orders.seek(utf8(ORDERS));
      for (;
          orders.isValid() && new String(orders.key(), UTF_8).startsWith(ORDERS);
          orders.next()) {
        String[] order = new String(orders.value(), UTF_8).split(" ", -1);
        for (int line = 1; line < order.length; line++) {
          sold[Sale.item(order[line])] += Long.parseLong(order[0]);
        }
      }
    }
    return Arrays.stream(sold).boxed().toList();
  }

  private static byte[] stockKey(String sku) {
    return utf8("stock/" + sku);
  }

  private static byte[] utf8(String text) {
    return text.getBytes(UTF_8);
  }

  private static byte[] number(long value) {
    return ByteBuffer.allocate(Long.BYTES).putLong(value).array();
  }
}
