package dev.dibs.benchmarks.contenders;

import dev.dibs.race.load.Checkout;
import dev.dibs.race.load.Sale;
import dev.dibs.race.peers.Session;
import dev.dibs.race.peers.ShopTables;
import dev.dibs.race.peers.SqlRecipe;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/**
 * SQL that sends a whole sale in one round trip, which commits by itself unless it is in the
 * caller's transaction. Keys and checks stop a repeat, a shortage and a buyer over the limit.
 */
public final class OneTrip {
  static final int BUYERS_LIMIT = 2;

  private static final String RECORD_ORDER =
      """
      WITH placed AS (INSERT INTO $.orders (id, skus, quantity) VALUES (?, ARRAY[?*], ?) RETURNING *)
      INSERT INTO $.history (sku, order_id, delta) SELECT unnest(skus), id, -quantity FROM placed""";

  private static final String RECORD_LIMITED_HOLD =
      """
      WITH placed AS (
        INSERT INTO $.orders (id, skus, quantity, buyer) VALUES (?, ARRAY[?*], ?, ?) RETURNING *
      ),
      counted AS (
        INSERT INTO $.allowances AS had SELECT buyer, unnest(skus), quantity FROM placed
        ON CONFLICT (buyer, sku) DO UPDATE SET units = had.units + excluded.units
      )
      INSERT INTO $.history (sku, order_id, delta) SELECT unnest(skus), id, -quantity FROM placed""";

  private static final String TAKE_LINE = "; UPDATE $.items SET stock = stock - ? WHERE sku = ?";

  /** The search starts at a random unit, clear of rivals and of the index's dead entries. */
  private static final String CLAIM_UNIT =
      """
      WITH claimed AS (
        UPDATE $.units SET order_id = ? WHERE pool = ? AND unit = coalesce(
          (SELECT unit FROM $.units WHERE pool = ? AND order_id IS NULL AND unit >= ?
           ORDER BY unit LIMIT 1 FOR UPDATE SKIP LOCKED),
          (SELECT unit FROM $.units WHERE pool = ? AND order_id IS NULL
           ORDER BY unit LIMIT 1 FOR UPDATE SKIP LOCKED))
        RETURNING pool, order_id
      ),
      placed AS (
        INSERT INTO $.orders (id, skus, quantity) SELECT order_id, ARRAY[pool], 1 FROM claimed
      )
      INSERT INTO $.history (sku, order_id, delta) SELECT pool, order_id, -1 FROM claimed""";

  private OneTrip() {}

  static String buyer(Checkout order) {
    return "buyer-" + order.orderId();
  }

  /** Stores the order first, so that the items are locked for little more than the commit. */
  public static SqlRecipe purchase(Sale sale) {
    return new ItemsLast(RECORD_ORDER, sale);
  }

  /** The work of {@link DibsWorks#LIMITED}. The confirmation need not touch the items. */
  public static SqlRecipe limitedHoldThenConfirm(Sale sale) {
    return new ItemsLast(RECORD_LIMITED_HOLD, sale) {
      @Override
      void createOwnTables(Session session, Sale stocked) throws SQLException {
        SqlPeers.HOLD_THEN_CONFIRM.createTables(session, stocked);
        session.update(
            """
            ALTER TABLE $.orders ADD buyer text COLLATE "C" NOT NULL;
            CREATE INDEX ON $.orders (buyer);
            CREATE TABLE $.allowances (
              buyer text COLLATE "C", sku text COLLATE "C", units int CHECK (units <= %d),
              PRIMARY KEY (buyer, sku)
            )"""
                .formatted(BUYERS_LIMIT));
      }

      @Override
      public boolean checkOut(Session session, Checkout order) throws SQLException {
        return send(session, order, List.of(buyer(order))) && SqlPeers.confirm(session, order);
      }

      @Override
      public List<Long> unitsSold(Session session) throws SQLException {
        return SqlPeers.HOLD_THEN_CONFIRM.unitsSold(session);
      }
    };
  }

  public static SqlRecipe anyUnit(Sale sale) {
    return new SqlRecipe() {
      @Override
      public boolean autoCommit() {
        return true;
      }

      @Override
      public void createTables(Session session, Sale stocked) throws SQLException {
        SqlPeers.ANY_UNIT.createTables(session, stocked);
      }

      @Override
      public boolean checkOut(Session session, Checkout order) throws SQLException {
        String pool = order.sku();
        String start = "unit-" + ThreadLocalRandom.current().nextLong(sale.stock());
        try {
          return session.commitIf(
              session.update(CLAIM_UNIT, order.orderId(), pool, pool, start, pool) == 1);
        } catch (SQLException e) {
          return session.answerTo(e);
        }
      }

      @Override
      public List<Long> unitsSold(Session session) throws SQLException {
        return SqlPeers.ANY_UNIT.unitsSold(session);
      }
    };
  }

  /** A statement that stores the order, then one for each item in key order, sent together. */
  private static class ItemsLast implements SqlRecipe {
    private final String sql;

    ItemsLast(String recordOrder, Sale sale) {
      this.sql = recordOrder + TAKE_LINE.repeat(sale.lines());
    }

    @Override
    public final boolean autoCommit() {
      return true;
    }

    @Override
    public final void createTables(Session session, Sale sale) throws SQLException {
      createOwnTables(session, sale);
      session.update("ALTER TABLE $.items ADD CHECK (stock >= 0)");
    }

    void createOwnTables(Session session, Sale sale) throws SQLException {
      ShopTables.create(session, sale);
    }

    @Override
    public boolean checkOut(Session session, Checkout order) throws SQLException {
      return send(session, order, List.of());
    }

    final boolean send(Session session, Checkout order, List<String> moreColumns)
        throws SQLException {
      List<Object> takings = new ArrayList<>();
      for (String sku : order.skusInKeyOrder()) {
        takings.add(order.quantity());
        takings.add(sku);
      }
      try {
        session.update(sql, order.orderId(), order.skus(), order.quantity(), moreColumns, takings);
      } catch (SQLException e) {
        return session.answerTo(e);
      }
      return session.commitIf(true);
    }
  }
}
