package dev.dibs.spring;

import io.micrometer.context.ContextRegistry;
import io.micrometer.context.ThreadLocalAccessor;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;
import org.springframework.transaction.TransactionExecution;
import org.springframework.transaction.TransactionExecutionListener;
import org.springframework.transaction.reactive.TransactionContext;
import org.springframework.transaction.reactive.TransactionSynchronization;
import reactor.core.publisher.Hooks;

/**
 * Shows a reactive transaction to the threads that work for it. It lives in Reactor's context,
 * which a plain method call cannot see.
 */
final class ReactiveTransactions {
  private static final ThreadLocal<@Nullable TransactionContext> CURRENT = new ThreadLocal<>();

  private ReactiveTransactions() {}

  /** Has Reactor keep the thread-local, and returns the listener for a reactive manager. */
  static TransactionExecutionListener follow(Environment environment) {
    ContextRegistry.getInstance().registerThreadLocalAccessor(new Accessor());
    if (!"limited"
        .equalsIgnoreCase(environment.getProperty("spring.reactor.context-propagation"))) {
      Hooks.enableAutomaticContextPropagation();
    }
    return new CommitListener();
  }

  static boolean isOpen() {
    TransactionContext context = CURRENT.get();
    return context != null && context.isActualTransactionActive() && !Committing.isIn(context);
  }

  private static final class Accessor implements ThreadLocalAccessor<TransactionContext> {
    @Override
    public Object key() {
      return TransactionContext.class;
    }

    @Override
    public @Nullable TransactionContext getValue() {
      return CURRENT.get();
    }

    @Override
    public void setValue(TransactionContext context) {
      CURRENT.set(context);
    }

    @Override
    public void setValue() {
      CURRENT.remove();
    }
  }

  private static final class CommitListener implements TransactionExecutionListener {
    @Override
    public void beforeCommit(TransactionExecution transaction) {
      TransactionContext context = CURRENT.get();
      Set<TransactionSynchronization> callbacks =
          context == null ? null : context.getSynchronizations();
      if (callbacks != null && transaction.isNewTransaction()) {
        callbacks.add(Committing.MARK);
      }
    }
  }

  /** Stands among the callbacks of a transaction that takes no more work. */
  private enum Committing implements TransactionSynchronization {
    MARK;

    static boolean isIn(TransactionContext context) {
      Set<TransactionSynchronization> callbacks = context.getSynchronizations();
      return callbacks == null || callbacks.contains(MARK);
    }
  }
}
