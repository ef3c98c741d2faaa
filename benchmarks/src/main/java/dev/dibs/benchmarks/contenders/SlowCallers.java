package dev.dibs.benchmarks.contenders;

import dev.dibs.Dibs;
import dev.dibs.race.DibsWork;
import dev.dibs.race.ScratchStores;
import dev.dibs.race.load.Checkout;
import dev.dibs.race.load.Cleanup;
import dev.dibs.race.load.Contender;
import dev.dibs.race.load.Database;
import dev.dibs.race.load.Entrant;
import dev.dibs.race.load.Lane;
import dev.dibs.race.load.Sale;
import dev.dibs.race.peers.Session;
import dev.dibs.race.peers.ShopTables;
import dev.dibs.race.peers.SqlRecipe;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Callers who take a unit in their own transaction, and then work for 5 ms before they commit. */
public final class SlowCallers implements Contender {
  private static final long WORK_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

  private final Database database;
  private final Sale sale;
  private final Cleanup cleanup;
  private final Dibs dibs;
  private final List<Lane.Blocking> lanes = new ArrayList<>();

  private SlowCallers(Database database, Sale sale, Cleanup cleanup) throws SQLException {
    this.database = database;
    this.sale = sale;
    this.cleanup = cleanup;
    this.dibs =
        cleanup.add(Dibs.builder(ScratchStores.postgres(database, cleanup).build()).build());
    DibsWork.PURCHASE.stock(dibs, sale);
  }

  public static Entrant holdThenConfirm(Database database) {
    return new Entrant(
        "Dibs, confirm inside",
        Entrant.Kind.DIBS,
        (sale, cleanup) -> new SlowCallers(database, sale, cleanup));
  }

  public static Entrant forUpdate(Database database) {
    SqlRecipe recipe = SlowCallers::lockThenWork;
    return recipe.entrant("FOR UPDATE inside", Entrant.Kind.SOUND, database);
  }

  private static boolean lockThenWork(Session session, Checkout order) throws SQLException {
    boolean bought = true;
    if (ShopTables.recordOrder(session, order)) {
      session.numbers("SELECT stock FROM $.items WHERE sku = ? FOR UPDATE", order.sku());
      bought = ShopTables.takeIfEnough(session, order.sku(), order.quantity());
    }
    work();
    return session.commitIf(bought);
  }

  private boolean holdThenConfirm(Connection connection, Checkout order) throws SQLException {
    dibs.run(DibsWorks.HOLD_THEN_CONFIRM.action(order)).orThrow();
    dibs.in(connection).orders().confirm(order.orderId()).orThrow();
    work();
    connection.commit();
    return true;
  }

  private static void work() {
    long end = System.nanoTime() + WORK_NANOS;
    for (long left = WORK_NANOS; left > 0; left = end - System.nanoTime()) {
      LockSupport.parkNanos(left);
    }
  }

  @Override
  public List<Lane.Blocking> lanes(int inFlight) throws SQLException {
    while (lanes.size() < inFlight) {
      Connection connection = cleanup.add(database.dataSource().getConnection());
      connection.setAutoCommit(false);
      lanes.add(checkout -> holdThenConfirm(connection, checkout));
    }
    return List.copyOf(lanes.subList(0, inFlight));
  }

  @Override
  public List<Long> unitsSold() {
    return DibsWork.PURCHASE.unitsSold(dibs, sale);
  }
}
