package dev.dibs.benchmarks.contenders;

import dev.dibs.Action;
import dev.dibs.Actions;
import dev.dibs.Dibs;
import dev.dibs.NewOrder;
import dev.dibs.Outcome;
import dev.dibs.race.DibsWork;
import dev.dibs.race.load.Checkout;
import dev.dibs.race.load.Sale;
import dev.dibs.race.peers.Session;
import dev.dibs.race.peers.ShopTables;
import dev.dibs.race.peers.SqlRecipe;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;

/** Parties who sit together, in a hall whose rows they fill exactly. */
public final class Tickets {
  public static final int ROW = 20;
  private static final String ROW_WITH_ROOM =
      "SELECT number FROM $.seat_rows WHERE free > 0 AND free >= ? LIMIT 1";

  public static final DibsWork DIBS =
      new DibsWork() {
        @Override
        public void stock(Dibs dibs, Sale sale) {
          for (int from = 0; from < rows(sale); from += 200) {
            dibs.batch(
                    IntStream.range(from, Math.min(from + 200, rows(sale)))
                        .mapToObj(
                            row -> Actions.pools().addRow(Sale.sku(0), "R" + row, seats(sale, row)))
                        .toList())
                .forEach(Outcome::orThrow);
          }
        }

        @Override
        public Action<?> action(Checkout party) {
          return Actions.orders()
              .place(NewOrder.withId(party.orderId()).adjacent(party.sku(), party.quantity()));
        }

        @Override
        public List<Long> unitsSold(Dibs dibs, Sale sale) {
          return DibsWorks.ANY_UNIT.unitsSold(dibs, sale);
        }
      };

  /**
   * Locks the best row that has room and that nobody else is in, and takes its next seats. If all
   * such rows are locked it tries again, since waiting for one can deadlock. It need not look for
   * gaps, since none arise.
   */
  public static final SqlRecipe SQL =
      new SqlRecipe() {
        @Override
        public void createTables(Session session, Sale sale) throws SQLException {
          ShopTables.create(session, sale);
          session.update(
              """
              CREATE TABLE $.seat_rows (number int PRIMARY KEY, free int NOT NULL);
              CREATE TABLE $.seats (number int, seat int, order_id text, PRIMARY KEY (number, seat))""");
          session.update(
              "INSERT INTO $.seat_rows SELECT n, least(?, ? - n * ?) FROM generate_series(0, ?) n",
              ROW,
              sale.stock(),
              ROW,
              rows(sale) - 1);
          session.update(
              "CREATE INDEX ON $.seat_rows (number) WHERE free > 0; ANALYZE $.seat_rows");
        }

        @Override
        public boolean checkOut(Session session, Checkout party) throws SQLException {
          boolean served = !ShopTables.recordOrder(session, party) || seat(session, party);
          while (!served && !session.numbers(ROW_WITH_ROOM, party.quantity()).isEmpty()) {
            served = seat(session, party);
          }
          return session.commitIf(served);
        }

        private boolean seat(Session session, Checkout party) throws SQLException {
          String take =
              """
              WITH taken AS (
                UPDATE $.seat_rows SET free = free - ? WHERE number = (
                  SELECT number FROM $.seat_rows WHERE free > 0 AND free >= ?
                  ORDER BY number LIMIT 1 FOR UPDATE SKIP LOCKED)
                RETURNING number, free
              )
              INSERT INTO $.seats SELECT number, free + n, ? FROM taken, generate_series(1, ?) n""";
          int size = party.quantity();
          return session.update(take, size, size, party.orderId(), size) > 0;
        }

        @Override
        public List<Long> unitsSold(Session session) throws SQLException {
          return session.numbers("SELECT count(*) FROM $.seats");
        }
      };

  private Tickets() {}

  private static int rows(Sale sale) {
    return (int) ((sale.stock() + ROW - 1) / ROW);
  }

  /** The last row has the seats that are left over. */
  private static List<String> seats(Sale sale, int row) {
    return IntStream.range(0, (int) Math.min(ROW, sale.stock() - (long) row * ROW))
        .mapToObj(seat -> "R" + row + "-" + seat)
        .toList();
  }
}
