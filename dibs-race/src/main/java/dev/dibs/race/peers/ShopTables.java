package dev.dibs.race.peers;

import dev.dibs.race.load.Checkout;
import dev.dibs.race.load.Sale;
import java.sql.SQLException;
import java.util.List;

/**
 * The tables of a shop. As in Dibs, an order can be looked up by its id and history by its item.
 * There is no foreign key or check, which would slow the recipes and hide the broken ones.
 */
public final class ShopTables {
  private static final String CREATE =
      """
      CREATE TABLE $.items (
        sku text COLLATE "C" PRIMARY KEY,
        stock bigint NOT NULL,
        version bigint NOT NULL DEFAULT 1
      ) WITH (fillfactor = 70);
      CREATE TABLE $.orders (
        id text COLLATE "C" PRIMARY KEY,
        skus text[] NOT NULL,
        quantity int NOT NULL,
        placed_at timestamptz NOT NULL DEFAULT now()
      );
      CREATE TABLE $.history (
        sku text COLLATE "C",
        position bigint GENERATED ALWAYS AS IDENTITY,
        order_id text NOT NULL,
        delta int NOT NULL,
        at timestamptz NOT NULL DEFAULT now(),
        PRIMARY KEY (sku, position)
      )""";

  private static final String RECORD_ORDER =
      """
      WITH placed AS (
        INSERT INTO $.orders (id, skus, quantity) VALUES (?, ARRAY[?*], ?)
        ON CONFLICT DO NOTHING RETURNING id, skus, quantity
      )
      INSERT INTO $.history (sku, order_id, delta) SELECT unnest(skus), id, -quantity FROM placed""";

  private ShopTables() {}

  public static void create(Session session, Sale sale) throws SQLException {
    session.update(CREATE);
    session.update(
        "INSERT INTO $.items (sku, stock) SELECT unnest(?), unnest(?)",
        sale.skus().toArray(String[]::new),
        sale.stocks());
  }

  /** Stores the order and its history in one round trip. Returns false for a repeat. */
  public static boolean recordOrder(Session session, Checkout order) throws SQLException {
    return session.update(RECORD_ORDER, order.orderId(), order.skus(), order.quantity()) > 0;
  }

  /** Takes the units if enough remain. */
  public static boolean takeIfEnough(Session session, String sku, int units) throws SQLException {
    String sql = "UPDATE $.items SET stock = stock - ? WHERE sku = ? AND stock >= ?";
    return session.update(sql, units, sku, units) == 1;
  }

  /** The units of each item, by its number, in the orders that meet a condition. */
  public static List<Long> unitsSold(Session session, String condition) throws SQLException {
    return session.numbers(
        """
        SELECT coalesce(sum(quantity), 0) FROM $.items
        LEFT JOIN (SELECT unnest(skus) AS sku, quantity FROM $.orders WHERE %s) lines USING (sku)
        GROUP BY sku ORDER BY length(sku), sku"""
            .formatted(condition));
  }
}
