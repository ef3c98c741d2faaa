package dev.dibs.spring;

import dev.dibs.AmbientTransactions;
import dev.dibs.UncheckedSqlException;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import javax.sql.DataSource;
import org.springframework.jdbc.UncategorizedSQLException;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.jdbc.support.SQLExceptionSubclassTranslator;
import org.springframework.jdbc.support.SQLExceptionTranslator;
import org.springframework.transaction.TransactionTimedOutException;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionSynchronizationUtils;

/** Spring's transactions on one pool. The JDBC and JPA managers both publish their connection. */
final class JdbcTransactions extends SpringTransactions {
  private static final SQLExceptionTranslator TRANSLATOR = new SQLExceptionSubclassTranslator();

  private final DataSource pool;

  private JdbcTransactions(DataSource pool) {
    this.pool = pool;
  }

  static AmbientTransactions on(DataSource dataSource) {
    return new JdbcTransactions(unwrap(dataSource));
  }

  /**
   * Strips the proxies that would hand out a transaction's connection, or none until it is used.
   */
  static DataSource unwrap(DataSource dataSource) {
    if (dataSource instanceof TransactionAwareDataSourceProxy
        || dataSource instanceof LazyConnectionDataSourceProxy) {
      DataSource target = ((DelegatingDataSource) dataSource).getTargetDataSource();
      return unwrap(Objects.requireNonNull(target));
    }
    return (DataSource) TransactionSynchronizationUtils.unwrapResourceIfNecessary(dataSource);
  }

  @Override
  public State state() {
    List<BoundConnection> bound = BoundConnection.all();
    if (ours(bound).isPresent()) {
      return State.JOINABLE;
    }
    if (bound.isEmpty() || ReactiveTransactions.isOpen()) {
      return super.state();
    }
    boolean allEnded = bound.stream().allMatch(BoundConnection::hasEnded);
    if (isOpen()) {
      // A callback that asks for a transaction is given the one that has ended, as if it were open.
      return allEnded && TransactionWatch.innermost().isEmpty() ? State.NONE : State.FOREIGN;
    }
    // A manager with synchronization switched off shows nothing but its connection.
    return allEnded || TransactionSynchronizationManager.isActualTransactionActive()
        ? State.NONE
        : State.FOREIGN;
  }

  private Optional<BoundConnection> ours(List<BoundConnection> bound) {
    return bound.stream()
        .filter(connection -> !connection.hasEnded() && unwrap(connection.source()).equals(pool))
        .findFirst();
  }

  @Override
  public <T> T onConnection(Function<Connection, T> work) {
    BoundConnection bound = ours(BoundConnection.all()).orElseThrow();
    if (bound.phase() == Phase.DOUBTFUL) {
      throw new IllegalStateException(
          "this call comes from a callback, and Dibs cannot tell whether the transaction around it"
              + " has already ended: make its transaction manager a bean, or use dibs.outside()");
    }
    try {
      T result = work.apply(bound.holder().getConnection());
      // The deadline may have passed during the call.
      timeLeft(bound.holder());
      return result;
    } catch (TransactionTimedOutException e) {
      bound.barCommit(e);
      throw e;
    } catch (UncheckedSqlException e) {
      bound.barCommit(e);
      RuntimeException translated = TRANSLATOR.translate("Dibs", null, e.sqlException());
      throw translated != null
          ? translated
          : new UncategorizedSQLException("Dibs", null, e.sqlException());
    }
  }

  @Override
  public Optional<Duration> timeLeft() {
    return ours(BoundConnection.all()).flatMap(bound -> timeLeft(bound.holder()));
  }

  /** Throws Spring's {@link TransactionTimedOutException} once the deadline has passed. */
  private static Optional<Duration> timeLeft(ConnectionHolder holder) {
    return holder.hasTimeout()
        ? Optional.of(Duration.ofMillis(holder.getTimeToLiveInMillis()))
        : Optional.empty();
  }
}
