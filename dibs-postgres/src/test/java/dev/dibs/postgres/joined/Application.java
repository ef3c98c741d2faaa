package dev.dibs.postgres.joined;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.zaxxer.hikari.HikariDataSource;
import dev.dibs.Dibs;
import dev.dibs.Event;
import dev.dibs.InTransaction;
import dev.dibs.Item;
import dev.dibs.NewOrder;
import dev.dibs.Paging;
import dev.dibs.UncheckedSqlException;
import dev.dibs.postgres.PostgresStore;
import dev.dibs.postgres.Strategy;
import dev.dibs.servers.LocalPostgres;
import dev.dibs.testkit.ManualClock;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;

/** A program with a pool, a table of its own and a Dibs that sweeps only when told to. */
final class Application implements AutoCloseable {
  static final Duration HOLD = Duration.ofMinutes(10);
  static final int CALLER_CONNECTIONS = 8;
  static final String DATABASE = LocalPostgres.shared().newDatabase();
  private static final AtomicInteger SCHEMAS = new AtomicInteger();

  final ManualClock clock = new ManualClock();
  final Dibs dibs;
  final String schema = "s" + SCHEMAS.incrementAndGet();
  private final HikariDataSource pool = new HikariDataSource();
  private final ExecutorService threads = Executors.newCachedThreadPool();

  interface Buyer<T> {
    T buy(int number) throws Exception;
  }

  Application() {
    this(builder -> builder);
  }

  Application(UnaryOperator<Dibs.Builder> settings) {
    this(DATABASE, Strategy.ADAPTIVE, settings);
  }

  Application(String url, Strategy strategy, UnaryOperator<Dibs.Builder> settings) {
    this(url, store -> store.strategy(strategy), settings);
  }

  Application(
      String url,
      UnaryOperator<PostgresStore.Builder> storing,
      UnaryOperator<Dibs.Builder> settings) {
    pool.setJdbcUrl(url);
    pool.setMinimumIdle(2);
    pool.setMaximumPoolSize(4 + CALLER_CONNECTIONS);
    var store = storing.apply(PostgresStore.builder(pool).schema(schema).useInstanceClock());
    dibs = settings.apply(Dibs.builder(store.build()).clock(clock).backgroundSweeps(false)).build();
    committed("CREATE TABLE $.own (id text PRIMARY KEY, n bigint)");
  }

  static NewOrder order(String id, String sku) {
    return NewOrder.withId(id).line(sku, 1);
  }

  Item item(String sku) {
    return dibs.stock().get(sku).orThrow();
  }

  List<String> eventTypes() {
    return dibs.events().read(Paging.first(1_000)).orThrow().events().stream()
        .map(Event::type)
        .toList();
  }

  void assertConsistent() {
    assertThat(dibs.audit().orThrow().problems()).isEmpty();
  }

  Tx begin() {
    return begin(Connection.TRANSACTION_READ_COMMITTED);
  }

  Tx begin(int isolation) {
    try {
      Connection connection = pool.getConnection();
      if (isolation != Connection.TRANSACTION_READ_COMMITTED) {
        connection.setTransactionIsolation(isolation);
      }
      connection.setAutoCommit(false);
      return new Tx(connection);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  @CanIgnoreReturnValue
  String committed(String sql) {
    try (Tx tx = begin()) {
      String value = tx.sql(sql);
      tx.commit();
      return value;
    }
  }

  <T> Future<T> later(Callable<T> work) {
    return threads.submit(work);
  }

  /** Runs buyers at once, each on a thread, and returns their answers. */
  <T> List<T> crowd(int size, Buyer<T> buyer) throws Exception {
    List<Future<T>> futures = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      int number = i;
      futures.add(later(() -> buyer.buy(number)));
    }
    List<T> answers = new ArrayList<>();
    for (Future<T> future : futures) {
      answers.add(future.get(60, TimeUnit.SECONDS));
    }
    return answers;
  }

  /** Returns once some connection to this database waits for a lock. */
  void awaitWaiter() throws InterruptedException {
    String waiting =
        "SELECT count(*) FROM pg_stat_activity"
            + " WHERE datname = current_database() AND wait_event_type = 'Lock'";
    while (committed(waiting).equals("0")) {
      Thread.sleep(5);
    }
  }

  @Override
  public void close() {
    threads.shutdownNow();
    dibs.close();
    pool.close();
  }

  /** A transaction of the program's. Closing it rolls back what was not committed. */
  final class Tx implements AutoCloseable {
    final Connection connection;
    final InTransaction dibs;

    private Tx(Connection connection) {
      this.connection = connection;
      this.dibs = Application.this.dibs.in(connection);
    }

    /** Runs SQL, in which {@code $.} is the schema, and returns its first value or else nothing. */
    @CanIgnoreReturnValue
    String sql(String sql) {
      try (var statement = connection.createStatement()) {
        if (!statement.execute(sql.replace("$.", schema + "."))) {
          return "";
        }
        try (var rows = statement.getResultSet()) {
          return rows.next() ? rows.getString(1) : "";
        }
      } catch (SQLException e) {
        throw new UncheckedSqlException(e);
      }
    }

    void commit() {
      sql("COMMIT");
    }

    @Override
    public void close() {
      try (connection) {
        connection.rollback();
      } catch (SQLException e) {
        throw new IllegalStateException(e);
      }
    }
  }
}
