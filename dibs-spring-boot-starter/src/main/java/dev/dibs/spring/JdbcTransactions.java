package dev.dibs.spring;

import dev.dibs.AmbientTransactions;
import dev.dibs.UncheckedSqlException;
import java.sql.Connection;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.UncategorizedSQLException;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.jdbc.support.SQLExceptionSubclassTranslator;
import org.springframework.jdbc.support.SQLExceptionTranslator;
import org.springframework.transaction.TransactionTimedOutException;
import org.springframework.transaction.UnexpectedRollbackException;
import org.springframework.transaction.support.TransactionSynchronization;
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
    if (isOpen()) {
      return holder() != null ? State.JOINABLE : State.FOREIGN;
    }
    // A manager with synchronization switched off shows nothing but its connection.
    boolean unannounced =
        !TransactionSynchronizationManager.isActualTransactionActive()
            && !TransactionSynchronizationManager.isSynchronizationActive();
    return unannounced && holder() != null ? State.JOINABLE : State.NONE;
  }

  private @Nullable ConnectionHolder holder() {
    for (Map.Entry<Object, Object> resource :
        TransactionSynchronizationManager.getResourceMap().entrySet()) {
      if (resource.getKey() instanceof DataSource source
          && unwrap(source).equals(pool)
          && resource.getValue() instanceof ConnectionHolder holder
          && !holder.isVoid()) {
        return holder;
      }
    }
    return null;
  }

  @Override
  public <T> T onConnection(Function<Connection, T> work) {
    ConnectionHolder holder = Objects.requireNonNull(holder());
    try {
      T result = work.apply(holder.getConnection());
      timeLeft(holder);
      return result;
    } catch (TransactionTimedOutException e) {
      barCommit(holder, e);
      throw e;
    } catch (UncheckedSqlException e) {
      barCommit(holder, e);
      RuntimeException translated = TRANSLATOR.translate("Dibs", null, e.sqlException());
      throw translated != null
          ? translated
          : new UncategorizedSQLException("Dibs", null, e.sqlException());
    }
  }

  @Override
  public Optional<Duration> timeLeft() {
    return timeLeft(Objects.requireNonNull(holder()));
  }

  /** Throws Spring's {@link TransactionTimedOutException} if there is none. */
  private static Optional<Duration> timeLeft(ConnectionHolder holder) {
    return holder.hasTimeout()
        ? Optional.of(Duration.ofMillis(holder.getTimeToLiveInMillis()))
        : Optional.empty();
  }

  /**
   * The driver would report the commit of an aborted transaction as a success. A rollback to a
   * savepoint clears the mark, and JPA's manager does not look at it.
   */
  private static void barCommit(ConnectionHolder holder, RuntimeException cause) {
    holder.setRollbackOnly();
    if (isOpen()) {
      TransactionSynchronizationManager.registerSynchronization(
          new TransactionSynchronization() {
            @Override
            public void beforeCommit(boolean readOnly) {
              if (holder.isRollbackOnly()) {
                throw new UnexpectedRollbackException(
                    "a call to Dibs aborted the transaction", cause);
              }
            }
          });
    }
  }
}
