package dev.dibs.spring;

import dev.dibs.spring.TransactionWatch.Watched;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.ConnectionHandle;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.JdbcTransactionObjectSupport;
import org.springframework.jdbc.datasource.SimpleConnectionHandle;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * A connection on which a transaction manager has begun a transaction for this thread. Spring also
 * binds connections just to use them again, and nobody commits those.
 *
 * @param watched null if the manager is not a bean
 */
record BoundConnection(
    DataSource source, ConnectionHolder holder, @Nullable Watched watched, Phase phase) {
  private static final ThreadLocal<Map<ConnectionHolder, Watched>> WATCHED =
      ThreadLocal.withInitial(WeakHashMap::new);

  static void watch(Object transaction, Watched watched) {
    if (transaction instanceof JdbcTransactionObjectSupport jdbc && jdbc.hasConnectionHolder()) {
      WATCHED.get().put(jdbc.getConnectionHolder(), watched);
    }
  }

  static List<BoundConnection> all() {
    List<BoundConnection> all = new ArrayList<>();
    TransactionSynchronizationManager.getResourceMap()
        .forEach(
            (key, value) -> {
              if (key instanceof DataSource source
                  && value instanceof ConnectionHolder holder
                  && (isLentByJpa(holder) || new JdbcManager(source).hasBegun())) {
                Watched watched = WATCHED.get().get(holder);
                all.add(new BoundConnection(source, holder, watched, Phase.of(watched)));
              }
            });
    return all;
  }

  /** JPA's manager binds a handle on its entity manager's connection. All others bind their own. */
  private static boolean isLentByJpa(ConnectionHolder holder) {
    ConnectionHandle handle = holder.getConnectionHandle();
    return handle != null && !(handle instanceof SimpleConnectionHandle);
  }

  boolean hasEnded() {
    return phase == Phase.ENDED;
  }

  /** The driver would report the commit of an aborted transaction as a success. */
  void barCommit(RuntimeException cause) {
    if (watched != null) {
      watched.markForRollback();
      return;
    }
    // A rollback to a savepoint clears this mark, and JPA's manager does not look at it.
    holder.setRollbackOnly();
    if (TransactionSynchronizationManager.isSynchronizationActive()) {
      TransactionSynchronizationManager.registerSynchronization(
          new TransactionSynchronization() {
            @Override
            public void beforeCommit(boolean readOnly) {
              if (holder.isRollbackOnly()) {
                // After a TransactionException, Spring would not roll back.
                throw new IllegalStateException(
                    "the transaction is rolled back, because a call to Dibs in it failed", cause);
              }
            }
          });
    }
  }

  /** Asks what only a JDBC transaction manager may ask of a holder. */
  @SuppressWarnings("serial")
  private static final class JdbcManager extends DataSourceTransactionManager {
    private final DataSource source;

    JdbcManager(DataSource source) {
      this.source = source;
    }

    @Override
    protected DataSource obtainDataSource() {
      return source;
    }

    boolean hasBegun() {
      return isExistingTransaction(doGetTransaction());
    }
  }
}
