package dev.dibs.spring;

import dev.dibs.AmbientTransactions;
import dev.dibs.spring.TransactionWatch.Watched;
import java.sql.Connection;
import java.util.function.Function;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Spring's transactions, for a store that can join none of them. */
class SpringTransactions implements AmbientTransactions {

  @Override
  public State state() {
    return isOpen() || ReactiveTransactions.isOpen() ? State.FOREIGN : State.NONE;
  }

  @Override
  public <T> T onConnection(Function<Connection, T> work) {
    throw new IllegalStateException("the store cannot join a transaction");
  }

  @Override
  public final void afterEnd(Runnable task) {
    runAfterEnd(task);
  }

  static void runAfterEnd(Runnable task) {
    if (!isOpen()) {
      task.run();
      return;
    }
    TransactionSynchronizationManager.registerSynchronization(
        new TransactionSynchronization() {
          @Override
          public void afterCompletion(int status) {
            task.run();
          }
        });
  }

  static boolean isOpen() {
    return TransactionSynchronizationManager.isActualTransactionActive()
        && TransactionSynchronizationManager.isSynchronizationActive()
        && TransactionWatch.innermost().filter(Watched::hasEnded).isEmpty();
  }
}
