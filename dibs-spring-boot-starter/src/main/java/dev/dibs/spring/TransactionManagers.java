package dev.dibs.spring;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.core.env.Environment;
import org.springframework.transaction.ConfigurableTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionExecutionListener;

/** Listens to each transaction manager that is a bean, from before its first transaction. */
final class TransactionManagers implements BeanPostProcessor, SmartInitializingSingleton {
  private final ObjectProvider<ConfigurableTransactionManager> managers;
  private final Environment environment;

  TransactionManagers(
      ObjectProvider<ConfigurableTransactionManager> managers, Environment environment) {
    this.managers = managers;
    this.environment = environment;
  }

  @Override
  public Object postProcessBeforeInitialization(Object bean, String name) {
    if (bean instanceof ConfigurableTransactionManager manager) {
      listenTo(manager);
    }
    return bean;
  }

  /** Finds those of a parent context too. */
  @Override
  public void afterSingletonsInstantiated() {
    managers.forEach(this::listenTo);
  }

  private void listenTo(ConfigurableTransactionManager manager) {
    TransactionExecutionListener listener =
        manager instanceof PlatformTransactionManager blocking
            ? new TransactionWatch(blocking)
            : ReactiveTransactions.follow(environment);
    if (manager.getTransactionExecutionListeners().stream()
        .noneMatch(listener.getClass()::isInstance)) {
      manager.addListener(listener);
    }
  }
}
