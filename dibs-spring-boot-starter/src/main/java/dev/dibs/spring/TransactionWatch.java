package dev.dibs.spring;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.TransactionExecution;
import org.springframework.transaction.TransactionExecutionListener;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.support.DefaultTransactionDefinition;
import org.springframework.transaction.support.DefaultTransactionStatus;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.ClassUtils;

/**
 * Follows one manager's transactions. Spring still calls a transaction active while the callbacks
 * after its end run, and a write that joined it then would never be committed.
 */
record TransactionWatch(PlatformTransactionManager manager)
    implements TransactionExecutionListener {
  private static final boolean HAS_JDBC =
      ClassUtils.isPresent(
          "org.springframework.jdbc.datasource.ConnectionHolder",
          TransactionWatch.class.getClassLoader());

  @Override
  public void afterBegin(TransactionExecution execution, @Nullable Throwable failure) {
    if (failure == null
        && execution instanceof DefaultTransactionStatus status
        && status.isNewTransaction()) {
      Watched watched = new Watched(manager);
      if (status.isNewSynchronization()) {
        TransactionSynchronizationManager.registerSynchronization(watched);
      }
      if (HAS_JDBC) {
        BoundConnection.watch(status.getTransaction(), watched);
      }
    }
  }

  /** Returns the transaction that the thread's callbacks are registered with, if it is watched. */
  static Optional<Watched> innermost() {
    return TransactionSynchronizationManager.getSynchronizations().stream()
        .filter(Watched.class::isInstance)
        .map(Watched.class::cast)
        .findFirst();
  }

  /** A transaction whose end is noted before the application's callbacks hear of it. */
  static final class Watched implements TransactionSynchronization {
    private final PlatformTransactionManager manager;
    private boolean ended;

    private Watched(PlatformTransactionManager manager) {
      this.manager = manager;
    }

    boolean hasEnded() {
      return ended;
    }

    /** Does what a failing {@code @Transactional} method inside the transaction would. */
    void markForRollback() {
      var mandatory = new DefaultTransactionDefinition(TransactionDefinition.PROPAGATION_MANDATORY);
      mandatory.setReadOnly(true);
      TransactionStatus part = manager.getTransaction(mandatory);
      part.setRollbackOnly();
      manager.rollback(part);
    }

    @Override
    public int getOrder() {
      return HIGHEST_PRECEDENCE;
    }

    @Override
    public void afterCommit() {
      ended = true;
    }

    @Override
    public void afterCompletion(int status) {
      ended = true;
    }
  }
}
