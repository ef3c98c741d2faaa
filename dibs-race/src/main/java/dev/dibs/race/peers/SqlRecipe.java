package dev.dibs.race.peers;

import dev.dibs.race.load.Callers;
import dev.dibs.race.load.Checkout;
import dev.dibs.race.load.Database;
import dev.dibs.race.load.Entrant;
import dev.dibs.race.load.Sale;
import java.sql.SQLException;
import java.util.List;

/** A way to sell in plain SQL at READ COMMITTED. By default it works on {@link ShopTables}. */
@FunctionalInterface
public interface SqlRecipe {
  /** Returns whether the buyer got the units, with the transaction ended. */
  boolean checkOut(Session session, Checkout checkout) throws SQLException;

  /** Whether it needs no transaction around it. It still ends the caller's, if it is in one. */
  default boolean autoCommit() {
    return false;
  }

  default void createTables(Session session, Sale sale) throws SQLException {
    ShopTables.create(session, sale);
  }

  default List<Long> unitsSold(Session session) throws SQLException {
    return ShopTables.unitsSold(session, "true");
  }

  default Entrant entrant(String name, Entrant.Kind kind, Database database) {
    return entrant(name, kind, database, Callers.BLOCKING);
  }

  default Entrant entrant(String name, Entrant.Kind kind, Database database, Callers callers) {
    return new Entrant(
        name, kind, (sale, cleanup) -> new SqlContender(this, database, sale, callers, cleanup));
  }
}
