package dev.dibs.benchmarks.rows;

import dev.dibs.Action;
import dev.dibs.Actions;
import dev.dibs.Dibs;
import dev.dibs.Item;
import dev.dibs.Outcome;
import dev.dibs.benchmarks.harness.Bench;
import dev.dibs.benchmarks.harness.Entry;
import dev.dibs.benchmarks.harness.Figure;
import dev.dibs.benchmarks.harness.Row;
import dev.dibs.race.DibsShop;
import dev.dibs.race.DibsWork;
import dev.dibs.race.load.Callers;
import dev.dibs.race.load.Checkout;
import dev.dibs.race.load.Database;
import dev.dibs.race.load.Entrant;
import dev.dibs.race.load.Sale;
import dev.dibs.race.peers.Session;
import dev.dibs.race.peers.ShopTables;
import dev.dibs.race.peers.SqlRecipe;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.LongAdder;

/** Reading the stock of one page of a shop. An item that is read counts as a unit sold. */
final class ListingPage implements Row {
  private static final int INSTANCES = 4;
  private static final Sale PAGES = new Sale(10_000, Sale.PLENTY, 1).withCarts(50, false);

  private static final class GetAll implements DibsWork {
    private final LongAdder read = new LongAdder();

    @Override
    public void stock(Dibs dibs, Sale sale) {
      read.reset();
      DibsWork.super.stock(dibs, sale);
    }

    @Override
    public Action<?> action(Checkout page) {
      return Actions.transaction(page.skus().stream().map(Actions.stock()::get).toList());
    }

    @Override
    public Outcome<?> await(Dibs dibs, Checkout page) {
      Outcome<List<Item>> items = dibs.stock().getAll(page.skus());
      read.add(items.orThrow().size());
      return items;
    }

    @Override
    public List<Long> unitsSold(Dibs dibs, Sale sale) {
      return List.of(read.sum());
    }
  }

  private static final class Select implements SqlRecipe {
    private static final String SQL = "SELECT sku, stock FROM $.items WHERE sku = ANY (ARRAY[?*])";

    private final LongAdder read = new LongAdder();

    @Override
    public void createTables(Session session, Sale sale) throws SQLException {
      read.reset();
      ShopTables.create(session, sale);
      session.update("ANALYZE $.items");
    }

    @Override
    public boolean autoCommit() {
      return true;
    }

    @Override
    public boolean checkOut(Session session, Checkout page) throws SQLException {
      read.add(session.numbersByName(SQL, page.skus()).size());
      return true;
    }

    @Override
    public List<Long> unitsSold(Session session) {
      return List.of(read.sum());
    }
  }

  @Override
  public String title() {
    return "50 of 10,000 items for a page, 4 instances, blocking callers, PostgreSQL 1 ms away";
  }

  @Override
  public void run(Bench bench) throws Exception {
    bench.steady().printHeading();
    Database database = new Database(bench.postgres().jdbcUrl(), Duration.ofMillis(1));
    Entry entry =
        Entry.of(
            DibsShop.deployed(database, new GetAll(), INSTANCES, Callers.BLOCKING)
                .named("Dibs, getAll"),
            PAGES,
            List.of(bench.deployments().callers(INSTANCES)));
    bench.steady().warmUpOnce("listing", entry);
    Figure dibs = bench.steady().measure("listing", entry);
    bench.steady().print(dibs);
    if (bench.withPeers()) {
      Entrant peer = new Select().entrant("sku = ANY", Entrant.Kind.SOUND, database);
      Figure sql =
          bench
              .steady()
              .measure("listing", bench.sqlPeer(peer, PAGES, List.of(8, 12, 16, 24, 32, 64)));
      bench.steady().print(sql);
      bench.score().atLeast("getAll / SQL", OptionalDouble.of(dibs.rate() / sql.rate()), 1);
    }
  }
}
