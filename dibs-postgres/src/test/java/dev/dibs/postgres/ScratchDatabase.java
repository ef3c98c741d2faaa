package dev.dibs.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dibs.Dibs;
import dev.dibs.UncheckedSqlException;
import dev.dibs.servers.LocalPostgres;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.postgresql.ds.PGSimpleDataSource;

/** A database of one test's own, for what reaches beyond a schema: rights, settings, dumps. */
final class ScratchDatabase {
  final String url = LocalPostgres.shared().newDatabase();
  final String name = as("postgres").getDatabaseName();

  PGSimpleDataSource as(String user) {
    PGSimpleDataSource source = new PGSimpleDataSource();
    source.setUrl(url);
    source.setUser(user);
    return source;
  }

  /** Creates a user whose name is unique in the server. */
  String newUser(String role) {
    String user = name + "_" + role;
    sql("CREATE USER " + user);
    return user;
  }

  Dibs.Builder dibs(String user) {
    return Dibs.builder(PostgresStore.builder(as(user)).connections(2).build())
        .timeout(Duration.ofSeconds(20))
        .backgroundSweeps(false);
  }

  Dibs open() {
    return dibs("postgres").build();
  }

  Connection connect() throws SQLException {
    return as("postgres").getConnection();
  }

  /** Runs a script in one transaction, and returns the first column of its last query. */
  @CanIgnoreReturnValue
  List<String> sql(String script) {
    try (Connection connection = connect()) {
      connection.setAutoCommit(false);
      List<String> rows = sql(connection, script);
      connection.commit();
      return rows;
    } catch (SQLException e) {
      throw new UncheckedSqlException(e);
    }
  }

  @CanIgnoreReturnValue
  static List<String> sql(Connection connection, String script) {
    List<String> rows = new ArrayList<>();
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      for (boolean query = statement.execute(script);
          query || statement.getUpdateCount() >= 0;
          query = statement.getMoreResults()) {
        if (query) {
          rows.clear();
          for (ResultSet row = statement.getResultSet(); row.next(); ) {
            rows.add(row.getString(1));
          }
        }
      }
    } catch (SQLException e) {
      throw new UncheckedSqlException(e);
    }
    return rows;
  }

  /** Returns once a query has this many rows. */
  void await(String query, int rows) {
    while (sql(query).size() < rows) {
      LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
      assertThat(Thread.currentThread().isInterrupted()).as("time is up").isFalse();
    }
  }
}
