package dev.dibs.race;

import com.zaxxer.hikari.HikariDataSource;
import dev.dibs.embedded.EmbeddedStore;
import dev.dibs.postgres.PostgresStore;
import dev.dibs.race.load.Cleanup;
import dev.dibs.race.load.Database;
import dev.dibs.race.load.Disk;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/** Empty stores for Dibs, which go away with the {@link Cleanup}. */
public final class ScratchStores {
  private ScratchStores() {}

  public static EmbeddedStore embedded(Disk disk, Cleanup cleanup) throws IOException {
    return EmbeddedStore.at(disk.scratchFolder(cleanup));
  }

  public static PostgresStore.Builder postgres(Database database, Cleanup cleanup)
      throws SQLException {
    return sharingASchema(database, 1, cleanup).get(0);
  }

  /** Stores for rival instances, each with a pool of its own. */
  static List<PostgresStore.Builder> sharingASchema(Database database, int count, Cleanup cleanup)
      throws SQLException {
    String schema = database.scratchSchema(cleanup);
    return Stream.generate(() -> PostgresStore.builder(pool(database, cleanup)).schema(schema))
        .limit(count)
        .toList();
  }

  private static HikariDataSource pool(Database database, Cleanup cleanup) {
    HikariDataSource pool = cleanup.add(new HikariDataSource());
    pool.setDataSource(database.dataSource());
    pool.setMinimumIdle(0);
    return pool;
  }
}
