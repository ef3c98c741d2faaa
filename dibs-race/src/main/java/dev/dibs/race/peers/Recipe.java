package dev.dibs.race.peers;

import static dev.dibs.race.load.Entrant.Kind.BROKEN;
import static dev.dibs.race.load.Entrant.Kind.SOUND;

import dev.dibs.race.load.Callers;
import dev.dibs.race.load.Checkout;
import dev.dibs.race.load.Database;
import dev.dibs.race.load.Entrant;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;

/**
 * The usual ways to sell stock on PostgreSQL. Those that lock store the order first and touch the
 * items last, in key order, which keeps a hot row locked for the fewest round trips.
 */
public enum Recipe implements SqlRecipe {
  /** Reads, checks and writes back with no lock, so rivals overwrite each other's sales. */
  CHECK_THEN_UPDATE("check then update", BROKEN) {
    @Override
    boolean take(Session session, String sku, int units) throws SQLException {
      return readThenWrite(session, READ_STOCK, sku, units);
    }
  },

  /** Asks whether any stock is left instead of enough, so the last buyer gets too much. */
  STOCK_ABOVE_ZERO("WHERE stock > 0", BROKEN) {
    @Override
    boolean take(Session session, String sku, int units) throws SQLException {
      String sql = "UPDATE $.items SET stock = stock - ? WHERE sku = ? AND stock > 0";
      return session.update(sql, units, sku) == 1;
    }
  },

  FOR_UPDATE("FOR UPDATE", SOUND) {
    @Override
    boolean take(Session session, String sku, int units) throws SQLException {
      return readThenWrite(session, READ_STOCK + " FOR UPDATE", sku, units);
    }
  },

  ADVISORY_LOCK("advisory lock", SOUND) {
    @Override
    boolean take(Session session, String sku, int units) throws SQLException {
      // The table's id keeps these locks apart from the application's. The read must be a
      // statement of its own, or its snapshot would date from before the wait.
      session.numbers(
          "SELECT 1 FROM pg_advisory_xact_lock('$.items'::regclass::oid::int, hashtext(?))", sku);
      return readThenWrite(session, READ_STOCK, sku, units);
    }
  },

  CONDITIONAL_UPDATE("conditional UPDATE", SOUND),

  /** Reads before it writes anything, so a refusal or a lost attempt leaves nothing to undo. */
  VERSION_CHECK("version check", SOUND) {
    @Override
    public boolean checkOut(Session session, Checkout order) throws SQLException {
      String read =
          """
          SELECT (SELECT count(*) FROM $.orders WHERE id = ?), stock, version
          FROM $.items WHERE sku IN (?*) ORDER BY sku""";
      String write =
          "UPDATE $.items SET stock = ?, version = version + 1 WHERE sku = ? AND version = ?";
      List<String> skus = order.skusInKeyOrder();
      while (true) {
        List<Long> rows = session.numbers(read, order.orderId(), skus);
        boolean repeat = rows.get(0) > 0;
        long[] left = new long[skus.size()];
        Arrays.setAll(left, line -> rows.get(3 * line + 1) - order.quantity());
        if (repeat || Arrays.stream(left).anyMatch(units -> units < 0)) {
          return session.commitIf(repeat);
        }
        boolean unchanged = true;
        for (int line = 0; unchanged && line < left.length; line++) {
          unchanged =
              session.update(write, left[line], skus.get(line), rows.get(3 * line + 2)) == 1;
        }
        if (unchanged && ShopTables.recordOrder(session, order)) {
          return session.commitIf(true);
        }
        session.retry();
      }
    }
  },

  /** A sale in one round trip, so no lock waits for the client. The orders' key stops a repeat. */
  SINGLE_STATEMENT("single statement", SOUND) {
    @Override
    public boolean autoCommit() {
      return true;
    }

    @Override
    public boolean checkOut(Session session, Checkout order) throws SQLException {
      String id = order.orderId();
      List<String> skus = order.skus();
      int units = order.quantity();
      try {
        int lines =
            skus.size() == 1
                ? session.update(SELL_ITEM, units, skus, units, id, units, id, -units)
                : session.update(
                    SELL_CART, skus, units, units, skus, skus.size(), id, units, id, -units);
        return session.commitIf(
            lines > 0 || !session.numbers("SELECT 1 FROM $.orders WHERE id = ?", id).isEmpty());
      } catch (SQLException e) {
        return session.answerTo(e);
      }
    }
  };

  private static final String SELL_ITEM =
      """
      WITH taken AS (
        UPDATE $.items SET stock = stock - ? WHERE sku = ? AND stock >= ? RETURNING sku
      ),
      placed AS (INSERT INTO $.orders (id, skus, quantity) SELECT ?, ARRAY[sku], ? FROM taken)
      INSERT INTO $.history (sku, order_id, delta) SELECT sku, ?, ? FROM taken""";

  private static final String SELL_CART =
      """
      WITH enough AS (
        SELECT FROM $.items WHERE sku IN (?*) AND stock >= ? ORDER BY sku FOR NO KEY UPDATE
      ),
      taken AS (
        UPDATE $.items SET stock = stock - ?
        WHERE sku IN (?*) AND (SELECT count(*) FROM enough) = ? RETURNING sku
      ),
      placed AS (
        INSERT INTO $.orders (id, skus, quantity)
        SELECT ?, array_agg(sku), ? FROM taken HAVING count(*) > 0
      )
      INSERT INTO $.history (sku, order_id, delta) SELECT sku, ?, ? FROM taken""";

  private static final String READ_STOCK = "SELECT stock FROM $.items WHERE sku = ?";

  private final String label;
  private final Entrant.Kind kind;

  Recipe(String label, Entrant.Kind kind) {
    this.label = label;
    this.kind = kind;
  }

  public Entrant entrant(Database database) {
    return entrant(database, Callers.BLOCKING);
  }

  public Entrant entrant(Database database, Callers callers) {
    return entrant(label, kind, database, callers);
  }

  @Override
  public boolean checkOut(Session session, Checkout order) throws SQLException {
    boolean repeat = !ShopTables.recordOrder(session, order);
    return session.commitIf(repeat || takeAll(session, order));
  }

  private boolean takeAll(Session session, Checkout order) throws SQLException {
    for (String sku : order.skusInKeyOrder()) {
      if (!take(session, sku, order.quantity())) {
        return false;
      }
    }
    return true;
  }

  boolean take(Session session, String sku, int units) throws SQLException {
    return ShopTables.takeIfEnough(session, sku, units);
  }

  private static boolean readThenWrite(Session session, String read, String sku, int units)
      throws SQLException {
    long left = session.numbers(read, sku).get(0) - units;
    return left >= 0
        && session.update("UPDATE $.items SET stock = ? WHERE sku = ?", left, sku) == 1;
  }
}
