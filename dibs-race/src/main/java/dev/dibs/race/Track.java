package dev.dibs.race;

import dev.dibs.postgres.Strategy;
import dev.dibs.race.load.Callers;
import dev.dibs.race.load.Database;
import dev.dibs.race.load.Disk;
import dev.dibs.race.load.Entrant;
import dev.dibs.race.peers.Recipe;
import dev.dibs.race.peers.RocksShop;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A kind of store and those who race on it, with Dibs on its default settings last. */
record Track(String store, List<Entrant> entrants) {
  static Track of(@Nullable String store, RaceOptions options) {
    if (store != null && store.startsWith("jdbc:postgresql:")) {
      return postgres(new Database(store, options.delay()), options.instances, options.callers());
    }
    if (store != null && store.matches("(?s)[\\w+-]{2,}:.*")) {
      throw new IllegalArgumentException(
          "--store must be a folder or a jdbc:postgresql:// URL to be raced");
    }
    if (!options.delay().isZero()) {
      throw new IllegalArgumentException(
          "--delay needs a PostgreSQL --store: the embedded store makes no round trips");
    }
    if (options.instances > 1) {
      throw new IllegalArgumentException(
          "--instances needs a PostgreSQL --store: only one instance can open an embedded store");
    }
    if (options.callers() == Callers.IN_TRANSACTION) {
      throw new IllegalArgumentException(
          "--transaction needs a PostgreSQL --store: the embedded store has no transaction to join");
    }
    Disk disk = store == null ? Disk.temporary() : new Disk(nearestFolder(Path.of(store)));
    return embedded(disk, options.callers());
  }

  private static Track postgres(Database database, int instances, Callers callers) {
    List<Entrant> entrants = new ArrayList<>();
    for (Recipe recipe : Recipe.values()) {
      entrants.add(recipe.entrant(database, callers));
    }
    for (Strategy strategy : Strategy.values()) {
      if (strategy != Strategy.ADAPTIVE) {
        entrants.add(
            DibsShop.deployed(
                    database,
                    DibsWork.PURCHASE,
                    instances,
                    callers,
                    store -> store.strategy(strategy))
                .named("Dibs, " + strategy.id()));
      }
    }
    entrants.add(DibsShop.deployed(database, DibsWork.PURCHASE, instances, callers));
    return new Track("PostgreSQL", entrants);
  }

  private static Track embedded(Disk disk, Callers callers) {
    List<Entrant> entrants = new ArrayList<>(RocksShop.entrants(disk));
    entrants.add(DibsShop.deployed(disk, callers));
    return new Track("embedded store", entrants);
  }

  /** A store's folder may not exist yet; the race only needs to be on the same disk. */
  private static Path nearestFolder(Path store) {
    Path folder = store.toAbsolutePath();
    while (!Files.isDirectory(folder) && folder.getParent() != null) {
      folder = folder.getParent();
    }
    return folder;
  }
}
