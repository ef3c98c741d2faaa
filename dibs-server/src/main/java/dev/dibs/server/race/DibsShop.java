package dev.dibs.server.race;

import dev.dibs.Code;
import dev.dibs.Dibs;
import dev.dibs.Observer;
import dev.dibs.Outcome;
import dev.dibs.postgres.PostgresStore;
import dev.dibs.server.race.load.Cleanup;
import dev.dibs.server.race.load.Contender;
import dev.dibs.server.race.load.Database;
import dev.dibs.server.race.load.Disk;
import dev.dibs.server.race.load.Entrant;
import dev.dibs.server.race.load.Lane;
import dev.dibs.server.race.load.Sale;
import dev.dibs.store.Store;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;

/** Dibs as a contender: one or more instances on one store, which take the lanes in turn. */
public final class DibsShop implements Contender {
  private final DibsWork work;
  private final Sale sale;
  private final List<Dibs> instances;
  private final LongAdder retries;

  private DibsShop(
      List<Dibs.Builder> builders, DibsWork work, Sale sale, LongAdder retries, Cleanup cleanup) {
    this.work = work;
    this.sale = sale;
    this.retries = retries;
    this.instances = builders.stream().map(builder -> cleanup.add(builder.build())).toList();
    work.stock(instances.get(0), sale);
  }

  /** Dibs on the embedded store, with default settings. */
  public static Entrant embedded(Disk disk) {
    return embedded(disk, DibsWork.PURCHASE);
  }

  public static Entrant embedded(Disk disk, DibsWork work) {
    return entrant("Dibs", work, cleanup -> List.of(ScratchStores.embedded(disk, cleanup)));
  }

  /** Dibs on PostgreSQL, with default settings. */
  public static Entrant postgres(Database database) {
    return postgres(database, DibsWork.PURCHASE);
  }

  public static Entrant postgres(Database database, DibsWork work) {
    return entrant(
        "Dibs", work, cleanup -> List.of(ScratchStores.postgres(database, cleanup).build()));
  }

  public static Entrant instances(Database database, int count) {
    return entrant(
        "Dibs, " + count + " instances",
        DibsWork.PURCHASE,
        cleanup ->
            ScratchStores.sharingASchema(database, count, cleanup).stream()
                .map(PostgresStore.Builder::build)
                .toList());
  }

  private static Entrant entrant(String name, DibsWork work, Opener<List<? extends Store>> stores) {
    return new Entrant(
        name,
        Entrant.Kind.DIBS,
        (sale, cleanup) ->
            new DibsShop(
                stores.open(cleanup).stream().map(Dibs::builder).toList(),
                work,
                sale,
                new LongAdder(),
                cleanup));
  }

  /** Dibs with an observer that counts its retries, which costs a little on every call. */
  static Entrant observed(String name, Opener<Store> store) {
    return new Entrant(
        name,
        Entrant.Kind.DIBS,
        (sale, cleanup) -> {
          LongAdder retries = new LongAdder();
          Dibs.Builder builder =
              Dibs.builder(store.open(cleanup)).observer(new RetryCounter(retries));
          return new DibsShop(List.of(builder), DibsWork.PURCHASE, sale, retries, cleanup);
        });
  }

  @Override
  public List<? extends Lane> lanes(int inFlight) {
    if (inFlight == 1) {
      Dibs dibs = instances.get(0);
      return List.<Lane.Blocking>of(checkout -> bought(work.run(dibs, checkout)));
    }
    return IntStream.range(0, inFlight)
        .mapToObj(lane -> asyncLane(instances.get(lane % instances.size())))
        .toList();
  }

  private Lane.Async asyncLane(Dibs dibs) {
    return (checkout, reply) -> reply.follow(work.start(dibs, checkout), DibsShop::bought);
  }

  /** A sale or a shortage is an answer. Any other outcome fails the run. */
  private static boolean bought(Outcome<?> outcome) {
    if (outcome.code() == Code.OUT_OF_STOCK) {
      return false;
    }
    outcome.orThrow();
    return true;
  }

  @Override
  public List<Long> unitsSold() {
    return work.unitsSold(instances.get(0), sale);
  }

  @Override
  public long retries() {
    return retries.sum();
  }

  interface Opener<T> {
    T open(Cleanup cleanup) throws Exception;
  }

  private record RetryCounter(LongAdder retries) implements Observer {
    @Override
    public void retried(String cause, int size) {
      retries.add(size);
    }
  }
}
