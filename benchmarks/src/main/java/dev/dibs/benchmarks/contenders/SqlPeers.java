package dev.dibs.benchmarks.contenders;

import dev.dibs.race.load.Checkout;
import dev.dibs.race.load.Sale;
import dev.dibs.race.peers.Session;
import dev.dibs.race.peers.ShopTables;
import dev.dibs.race.peers.SqlRecipe;
import java.sql.SQLException;
import java.util.List;

/**
 * Holds, counters, records and pools as plain JDBC transactions. Each checks for a repeat, leaves a
 * history entry, and touches the contended row last.
 */
public enum SqlPeers implements SqlRecipe {
  /** The hold takes the units, so the confirmation need not touch the item. */
  HOLD_THEN_CONFIRM {
    @Override
    public void createTables(Session session, Sale sale) throws SQLException {
      ShopTables.create(session, sale);
      session.update(
          """
          ALTER TABLE $.orders ADD held_until timestamptz DEFAULT now() + interval '10 minutes';
          CREATE INDEX ON $.orders (held_until) WHERE held_until IS NOT NULL""");
    }

    @Override
    public boolean checkOut(Session session, Checkout order) throws SQLException {
      boolean repeat = !ShopTables.recordOrder(session, order);
      return session.commitIf(
              repeat || ShopTables.takeIfEnough(session, order.sku(), order.quantity()))
          && confirm(session, order);
    }

    @Override
    public List<Long> unitsSold(Session session) throws SQLException {
      return ShopTables.unitsSold(session, "held_until IS NULL");
    }
  },

  /** Takes from the first location that has enough, and notes it on the order, in one statement. */
  LOCATIONS {
    @Override
    public void createTables(Session session, Sale sale) throws SQLException {
      ShopTables.create(session, sale);
      session.update(
          """
          ALTER TABLE $.orders ADD location int;
          CREATE TABLE $.locations (
            sku text COLLATE "C", priority int, stock bigint NOT NULL, PRIMARY KEY (sku, priority)
          ) WITH (fillfactor = 70)""");
      session.update(
          "INSERT INTO $.locations SELECT sku, n, stock / ? FROM $.items, generate_series(1, ?) n",
          PLACES,
          PLACES);
    }

    @Override
    public boolean checkOut(Session session, Checkout order) throws SQLException {
      String take =
          """
          WITH taken AS (
            UPDATE $.locations SET stock = stock - ?
            WHERE (sku, priority) = (SELECT sku, priority FROM $.locations
                                     WHERE sku = ? AND stock >= ? ORDER BY priority LIMIT 1 FOR UPDATE)
            RETURNING priority
          )
          UPDATE $.orders SET location = priority FROM taken WHERE id = ?""";
      int units = order.quantity();
      boolean repeat = !ShopTables.recordOrder(session, order);
      return session.commitIf(
          repeat || session.update(take, units, order.sku(), units, order.orderId()) == 1);
    }
  },

  COUNTER {
    @Override
    public void createTables(Session session, Sale sale) throws SQLException {
      createKeyed(session, sale, "bigint NOT NULL DEFAULT 0");
    }

    @Override
    public boolean checkOut(Session session, Checkout order) throws SQLException {
      return changeOnce(session, order, "value + ?");
    }

    @Override
    public List<Long> unitsSold(Session session) throws SQLException {
      return session.numbers("SELECT value FROM $.things");
    }
  },

  RECORD {
    @Override
    public void createTables(Session session, Sale sale) throws SQLException {
      createKeyed(session, sale, "jsonb NOT NULL DEFAULT '{\"sold\": 0}'");
    }

    @Override
    public boolean checkOut(Session session, Checkout order) throws SQLException {
      return changeOnce(
          session, order, "jsonb_set(value, '{sold}', to_jsonb((value['sold'])::bigint + ?))");
    }

    @Override
    public List<Long> unitsSold(Session session) throws SQLException {
      return session.numbers("SELECT (value['sold'])::bigint FROM $.things");
    }
  },

  ANY_UNIT {
    @Override
    public void createTables(Session session, Sale sale) throws SQLException {
      ShopTables.create(session, sale);
      session.update(
          """
          CREATE TABLE $.units (pool text COLLATE "C", unit text COLLATE "C", order_id text)""");
      session.update(
          "INSERT INTO $.units SELECT sku, 'unit-' || n FROM $.items, generate_series(1, ?) n ORDER BY 1, 2",
          sale.stock());
      session.update(
          """
          ALTER TABLE $.units ADD PRIMARY KEY (pool, unit);
          CREATE INDEX ON $.units (pool, unit) WHERE order_id IS NULL;
          ANALYZE $.units""");
    }

    @Override
    public boolean checkOut(Session session, Checkout order) throws SQLException {
      String claim =
          """
          UPDATE $.units SET order_id = ? WHERE (pool, unit) = (
            SELECT pool, unit FROM $.units WHERE pool = ? AND order_id IS NULL
            ORDER BY unit LIMIT 1 FOR UPDATE SKIP LOCKED
          )""";
      boolean repeat = !ShopTables.recordOrder(session, order);
      return session.commitIf(repeat || session.update(claim, order.orderId(), order.sku()) == 1);
    }

    @Override
    public List<Long> unitsSold(Session session) throws SQLException {
      return session.numbers("SELECT count(order_id) FROM $.units GROUP BY pool");
    }
  };

  /** How many locations each item has in {@link #LOCATIONS}. */
  static final int PLACES = 5;

  static boolean confirm(Session session, Checkout order) throws SQLException {
    String confirm =
        """
        WITH confirmed AS (
          UPDATE $.orders SET held_until = NULL WHERE id = ? AND held_until > now()
          RETURNING id, skus
        )
        INSERT INTO $.history (sku, order_id, delta) SELECT unnest(skus), id, 0 FROM confirmed""";
    return session.commitIf(session.update(confirm, order.orderId()) > 0);
  }

  private static void createKeyed(Session session, Sale sale, String valueType)
      throws SQLException {
    session.update(
        """
        CREATE TABLE $.things (
          name text COLLATE "C" PRIMARY KEY, value %s, version bigint NOT NULL DEFAULT 1
        ) WITH (fillfactor = 70);
        CREATE TABLE $.receipts (key text COLLATE "C" PRIMARY KEY, at timestamptz DEFAULT now());
        CREATE TABLE $.events (
          position bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
          name text, version bigint, value text, at timestamptz DEFAULT now()
        )"""
            .formatted(valueType));
    for (String name : sale.skus()) {
      session.update("INSERT INTO $.things (name) VALUES (?)", name);
    }
  }

  private static boolean changeOnce(Session session, Checkout order, String newValue)
      throws SQLException {
    String receipt = "INSERT INTO $.receipts (key) VALUES (?) ON CONFLICT DO NOTHING";
    String change =
        "WITH changed AS (UPDATE $.things SET version = version + 1, value = "
            + newValue
            + " WHERE name = ? RETURNING name, version, value::text)"
            + " INSERT INTO $.events (name, version, value) TABLE changed";
    boolean repeat = session.update(receipt, order.orderId()) == 0;
    return session.commitIf(repeat || session.update(change, order.quantity(), order.sku()) == 1);
  }
}
