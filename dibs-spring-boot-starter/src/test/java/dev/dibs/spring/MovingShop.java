package dev.dibs.spring;

import dev.dibs.Code;
import dev.dibs.Count;
import dev.dibs.Dibs;
import dev.dibs.Item;
import dev.dibs.Line;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import dev.dibs.Outcome;
import dev.dibs.Settings;
import java.util.List;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.annotation.Transactional;

/** The shop of docs/adopting.md, which quotes this file. */
class MovingShop {
  private final Dibs dibs;
  private final JdbcClient jdbc;

  MovingShop(Dibs dibs, JdbcClient jdbc) {
    this.dibs = dibs;
    this.jdbc = jdbc;
  }

  /** Locks the product and returns its stock, unless it has moved to Dibs. */
  private Optional<Long> lockUnlessMoved(String sku) {
    String sql = "SELECT stock FROM product WHERE sku = ? AND NOT in_dibs FOR UPDATE";
    return jdbc.sql(sql).param(sku).query(Long.class).optional();
  }

  @Transactional
  public boolean buy(String id, String sku, long quantity) {
    Optional<Long> stock = lockUnlessMoved(sku);
    if (stock.isPresent()) {
      if (stock.get() < quantity) {
        return false;
      }
      jdbc.sql("UPDATE product SET stock = stock - ? WHERE sku = ?").params(quantity, sku).update();
    } else {
      Outcome<Order> sale = dibs.orders().place(NewOrder.withId(id).line(sku, quantity));
      if (sale.code() == Code.OUT_OF_STOCK) {
        return false;
      }
      sale.orThrow();
    }
    jdbc.sql("INSERT INTO purchase VALUES (?, ?, ?)").params(id, sku, quantity).update();
    return true;
  }

  @Transactional
  public void move(String sku) {
    Optional<Long> stock = lockUnlessMoved(sku);
    if (stock.isEmpty()) {
      return;
    }
    String sql = "SELECT coalesce(sum(quantity), 0) FROM purchase WHERE sku = ? AND state = 'paid'";
    long owed = jdbc.sql(sql).param(sku).query(Long.class).single();
    long shelf = Math.max(0, stock.get() + owed);

    dibs.stock().create(sku, Math.max(shelf, owed)).orThrow();
    if (owed > 0) {
      dibs.orders().place(NewOrder.withId("earlier-" + sku).line(sku, owed)).orThrow();
    }
    if (shelf < owed) {
      dibs.stock().count(sku, Count.overwrite(shelf)).orThrow();
    }
    jdbc.sql("UPDATE product SET in_dibs = true WHERE sku = ?").param(sku).update();
  }

  @Transactional
  public void refund(String id, String sku, long quantity) {
    if (lockUnlessMoved(sku).isPresent()) {
      jdbc.sql("UPDATE product SET stock = stock + ? WHERE sku = ?").params(quantity, sku).update();
    } else {
      String order = dibs.orders().get(id).code() == Code.NOT_FOUND ? "earlier-" + sku : id;
      List<Line> lines = List.of(Line.item(sku, quantity));
      dibs.orders().idempotencyKey("refund-" + id).refund(order, lines).orThrow();
    }
    jdbc.sql("UPDATE purchase SET state = 'refunded' WHERE id = ?").param(id).update();
  }

  @Transactional
  public void moveBack(String sku) {
    if (lockUnlessMoved(sku).isPresent()) {
      return;
    }
    Item item = dibs.stock().update(sku, Settings.none().paused(true)).orThrow();
    long stock = item.onHand() - item.held() - item.committed();
    String sql = "UPDATE product SET stock = ?, in_dibs = false WHERE sku = ? AND in_dibs";
    jdbc.sql(sql).params(stock, sku).update();
  }
}
