package dev.dibs.benchmarks.rows;

import dev.dibs.benchmarks.contenders.DibsWorks;
import dev.dibs.benchmarks.contenders.OneTrip;
import dev.dibs.benchmarks.contenders.SqlPeers;
import dev.dibs.benchmarks.harness.Bench;
import dev.dibs.benchmarks.harness.Entry;
import dev.dibs.benchmarks.harness.Figure;
import dev.dibs.benchmarks.harness.Variant;
import dev.dibs.race.DibsShop;
import dev.dibs.race.DibsWork;
import dev.dibs.race.load.Callers;
import dev.dibs.race.load.Database;
import dev.dibs.race.load.Entrant;
import dev.dibs.race.load.Sale;
import dev.dibs.race.peers.Recipe;
import dev.dibs.race.peers.SqlRecipe;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** What a deployed application sells and how it calls, with PostgreSQL 1 ms away from everybody. */
enum Workload {
  HOT("hot item", Sales.HOT_ITEM, Callers.BLOCKING),
  CARTS("carts", new Sale(10_000, Sale.PLENTY, 1).withCarts(3, true), Callers.BLOCKING),
  SPREAD("even items", new Sale(10_000, Sale.PLENTY, 1), Callers.BLOCKING),
  POOL("pool", new Sale(1, 200_000, 1), Callers.BLOCKING),
  LOCATIONS("locations", Sales.HOT_ITEM, Callers.BLOCKING),
  TRANSACTION("transaction", Sales.HOT_ITEM, Callers.IN_TRANSACTION);

  /** The numbers of connections that a peer chooses its best from. */
  static final List<Integer> CONNECTIONS = List.of(6, 8, 12, 16, 24, 32, 64);

  private static final int TRANSACTION_CONNECTIONS = 32;

  final String label;

  @SuppressWarnings("ImmutableEnumChecker") // It is a record of numbers.
  private final Sale sale;

  private final Callers callers;

  Workload(String label, Sale sale, Callers callers) {
    this.label = label;
    this.sale = sale;
    this.callers = callers;
  }

  Figure measureDibs(Bench bench, int instances, Variant variant) throws Exception {
    boolean limited = variant == Variant.LIMIT;
    DibsWork plain =
        switch (this) {
          case POOL -> DibsWorks.ANY_UNIT;
          case LOCATIONS -> DibsWorks.LOCATIONS;
          default -> DibsWork.PURCHASE;
        };
    Entrant dibs =
        DibsShop.deployed(database(bench), limited ? DibsWorks.LIMITED : plain, instances, callers)
            .named("Dibs, " + describe(instances, variant));
    int inFlight =
        this == TRANSACTION ? TRANSACTION_CONNECTIONS : bench.deployments().callers(instances);
    Entry entry = Entry.of(dibs, sale, List.of(inFlight)).withBuyers(sale.stock());
    // Instances that meet rivals run code that a lone one does not.
    bench
        .steady()
        .warmUpOnce(label + (limited ? " limit" : "") + (instances > 1 ? " rivals" : ""), entry);
    return bench
        .steady()
        .measure(label, variant == Variant.SELLOUT ? sellingOut(bench, dibs, inFlight) : entry);
  }

  List<Figure> measurePeers(Bench bench, Variant variant) throws Exception {
    if (this == LOCATIONS) {
      return List.of(measurePeer(bench, "JDBC transactions", SqlPeers.LOCATIONS));
    }
    return switch (variant) {
      case PLAIN ->
          this == POOL
              ? List.of(measurePeer(bench, "SKIP LOCKED", OneTrip.anyUnit(sale)))
              : List.of(
                  measurePeer(bench, "single statement", Recipe.SINGLE_STATEMENT),
                  measurePeer(bench, "items last", OneTrip.purchase(sale)));
      case LIMIT ->
          List.of(measurePeer(bench, "items last, limit", OneTrip.limitedHoldThenConfirm(sale)));
      case SELLOUT -> {
        Figure best = fastest(measurePeers(bench, Variant.PLAIN));
        Entrant peer = best.entry().entrant();
        Entry entry = sellingOut(bench, peer.named(peer.name() + ", sellout"), best.inFlight());
        yield List.of(bench.steady().measure(label, entry));
      }
    };
  }

  static Figure fastest(List<Figure> figures) {
    return Collections.max(figures, Comparator.comparingDouble(Figure::rate));
  }

  static String describe(int instances, Variant variant) {
    return instances
        + (instances == 1 ? " instance" : " instances")
        + (variant == Variant.PLAIN ? "" : ", " + variant);
  }

  private Figure measurePeer(Bench bench, String name, SqlRecipe recipe) throws Exception {
    Entrant peer = recipe.entrant(name, Entrant.Kind.SOUND, database(bench), callers);
    List<Integer> connections =
        this == TRANSACTION ? List.of(2, 4, 8, TRANSACTION_CONNECTIONS) : CONNECTIONS;
    return bench
        .steady()
        .measure(label, bench.sqlPeer(peer, sale, connections).withBuyers(sale.stock()));
  }

  private Entry sellingOut(Bench bench, Entrant entrant, int inFlight) {
    return Entry.of(
        entrant, sale.withStockInAll(bench.deployments().saleUnits()), List.of(inFlight));
  }

  static Database database(Bench bench) {
    return new Database(bench.postgres().jdbcUrl(), Duration.ofMillis(1));
  }
}
