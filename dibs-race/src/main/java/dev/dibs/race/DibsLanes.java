package dev.dibs.race;

import dev.dibs.Action;
import dev.dibs.Code;
import dev.dibs.Dibs;
import dev.dibs.Outcome;
import dev.dibs.race.load.Callers;
import dev.dibs.race.load.CallersTable;
import dev.dibs.race.load.Cleanup;
import dev.dibs.race.load.Database;
import dev.dibs.race.load.Lane;
import java.sql.Connection;
import java.sql.SQLException;

/** Makes a lane to an instance, for one kind of caller. */
@FunctionalInterface
interface DibsLanes {
  Lane to(Dibs dibs, int inFlight) throws SQLException;

  /** A lone caller always blocks. */
  static DibsLanes outsideTransactions(DibsWork work, Callers callers) {
    return (dibs, inFlight) -> {
      if (callers == Callers.BLOCKING || inFlight == 1) {
        return (Lane.Blocking) checkout -> bought(work.await(dibs, checkout));
      }
      return (Lane.Async)
          (checkout, reply) -> reply.follow(work.start(dibs, checkout), DibsLanes::bought);
    };
  }

  /** Each lane has a connection, and each call of a checkout a transaction on it. */
  static DibsLanes inTransactions(DibsWork work, Database database, Cleanup cleanup)
      throws SQLException {
    CallersTable table = new CallersTable(database, cleanup);
    return (dibs, inFlight) -> {
      Connection connection = cleanup.add(database.dataSource().getConnection());
      connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
      connection.setAutoCommit(false);
      return (Lane.Blocking)
          checkout ->
              bought(work.run(action -> transact(dibs, connection, table, action), checkout));
    };
  }

  private static Outcome<?> transact(
      Dibs dibs, Connection connection, CallersTable table, Action<?> action) {
    Outcome<?> outcome = dibs.in(connection).run(action);
    try {
      if (outcome.isDone()) {
        table.addRow(connection);
        connection.commit();
      } else {
        connection.rollback();
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
    return outcome;
  }

  /** A sale or a shortage is an answer. Any other outcome fails the run. */
  private static boolean bought(Outcome<?> outcome) {
    if (outcome.code() == Code.OUT_OF_STOCK) {
      return false;
    }
    outcome.orThrow();
    return true;
  }
}
