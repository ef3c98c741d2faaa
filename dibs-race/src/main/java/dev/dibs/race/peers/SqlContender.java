package dev.dibs.race.peers;

import dev.dibs.race.load.Callers;
import dev.dibs.race.load.CallersTable;
import dev.dibs.race.load.Cleanup;
import dev.dibs.race.load.Contender;
import dev.dibs.race.load.Database;
import dev.dibs.race.load.Effort;
import dev.dibs.race.load.Lane;
import dev.dibs.race.load.Sale;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Runs a recipe in a scratch schema, with a connection for each lane and no pool in between. */
final class SqlContender implements Contender {
  private final SqlRecipe recipe;
  private final Database database;
  private final Cleanup cleanup;
  private final String schema;
  private final Sale sale;
  private final @Nullable CallersTable callersTable;
  private final Session owner;
  private final LongAdder retries = new LongAdder();
  private final List<Lane.Blocking> lanes = new ArrayList<>();

  SqlContender(SqlRecipe recipe, Database database, Sale sale, Callers callers, Cleanup cleanup)
      throws SQLException {
    this.recipe = recipe;
    this.database = database;
    this.cleanup = cleanup;
    this.schema = database.scratchSchema(cleanup);
    this.sale = sale;
    this.callersTable =
        callers == Callers.IN_TRANSACTION ? new CallersTable(database, cleanup) : null;
    this.owner = connect(true);
    recipe.createTables(owner, sale);
  }

  @Override
  public List<Lane.Blocking> lanes(int inFlight) throws SQLException {
    while (lanes.size() < inFlight) {
      Session session = connect(recipe.autoCommit() && callersTable == null);
      lanes.add(checkout -> recipe.checkOut(session, checkout));
    }
    return List.copyOf(lanes.subList(0, inFlight));
  }

  @Override
  public List<Long> unitsSold() throws SQLException {
    return recipe.unitsSold(owner);
  }

  @Override
  public Effort effort() {
    return new Effort(retries.sum(), 0, 0);
  }

  private Session connect(boolean autoCommit) throws SQLException {
    Connection connection = cleanup.add(database.dataSource().getConnection());
    connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
    connection.setAutoCommit(autoCommit);
    return new Session(connection, schema, sale, retries, callersTable);
  }
}
