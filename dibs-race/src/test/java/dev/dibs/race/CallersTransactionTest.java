package dev.dibs.race;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.race.load.Callers;
import dev.dibs.race.load.Cleanup;
import dev.dibs.race.load.Database;
import dev.dibs.race.load.Driver;
import dev.dibs.race.load.Entrant;
import dev.dibs.race.load.Load;
import dev.dibs.race.load.Sale;
import dev.dibs.race.peers.Recipe;
import dev.dibs.servers.LocalPostgres;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class CallersTransactionTest {
  private final Database database =
      new Database(LocalPostgres.shared().newDatabase(), Duration.ZERO);

  @Test
  void everyContenderCommitsOneRowOfTheCallersForEachSaleAndNoneForARefusal() throws Exception {
    List<Entrant> entrants = new ArrayList<>();
    for (Recipe recipe : Recipe.values()) {
      entrants.add(recipe.entrant(database, Callers.IN_TRANSACTION));
    }
    entrants.add(DibsShop.deployed(database, DibsWork.PURCHASE, 1, Callers.IN_TRANSACTION));

    for (Entrant entrant : entrants) {
      try (Cleanup cleanup = new Cleanup()) {
        new Driver(entrant, new Sale(1, 3, 1), cleanup).run(Load.ofBuyers(1, 5));

        String schema = query("SELECT schemaname FROM pg_tables WHERE tablename = 'callers_rows'");
        assertThat(query("SELECT count(*) FROM " + schema + ".callers_rows"))
            .as(entrant.name())
            .isEqualTo("3");
      }
    }
  }

  private String query(String sql) throws SQLException {
    try (Connection connection = database.dataSource().getConnection();
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      rows.next();
      return rows.getString(1);
    }
  }
}
