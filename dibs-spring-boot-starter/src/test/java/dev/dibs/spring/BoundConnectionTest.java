package dev.dibs.spring;

import static dev.dibs.spring.Apps.order;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.springframework.transaction.TransactionDefinition.PROPAGATION_NOT_SUPPORTED;
import static org.springframework.transaction.TransactionDefinition.PROPAGATION_REQUIRED;
import static org.springframework.transaction.TransactionDefinition.PROPAGATION_REQUIRES_NEW;
import static org.springframework.transaction.TransactionDefinition.PROPAGATION_SUPPORTS;

import dev.dibs.Dibs;
import dev.dibs.servers.LocalPostgres;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.transaction.Status;
import jakarta.transaction.UserTransaction;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Lazy;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy;
import org.springframework.orm.jpa.EntityManagerHolder;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionTimedOutException;
import org.springframework.transaction.jta.JtaTransactionManager;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * A connection can be bound to a thread although nobody will commit it. The pool here has
 * auto-commit off, so whatever is written on such a connection is lost.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class BoundConnectionTest {
  private ConfigurableApplicationContext context;
  private Dibs dibs;
  private DataSource pool;
  private String sku;

  static class Managers {
    @Bean
    PlatformTransactionManager jdbc(DataSource pool) {
      return new DataSourceTransactionManager(pool);
    }

    @Bean
    @Lazy
    PlatformTransactionManager proxied(DataSource pool) {
      return new DataSourceTransactionManager(new LazyConnectionDataSourceProxy(pool));
    }

    @Bean
    PlatformTransactionManager jpa(EntityManagerFactory entities) {
      return new JpaTransactionManager(entities);
    }

    @Bean
    PlatformTransactionManager other() {
      return new DataSourceTransactionManager(LocalPostgres.shared().dataSource());
    }

    @Bean
    PlatformTransactionManager jta() {
      return new JtaTransactionManager(new NothingEnlisted());
    }
  }

  @BeforeAll
  void start() {
    context =
        Apps.withJpa(Managers.class).properties("spring.datasource.hikari.auto-commit=false").run();
    dibs = context.getBean(Dibs.class);
    pool = context.getBean(DataSource.class);
  }

  @AfterAll
  void stop() {
    context.close();
  }

  @BeforeEach
  void stock() {
    sku = UUID.randomUUID().toString();
    dibs.stock().create(sku, 10).orThrow();
  }

  Stream<String> beansOnThePool() {
    return Stream.of("jdbc", "proxied", "jpa");
  }

  Stream<String> onThePool() {
    return Stream.concat(beansOnThePool(), Stream.of("jdbc, no bean", "jpa, no bean"));
  }

  Stream<String> elsewhere() {
    return Stream.of("other", "jta", "other, no bean");
  }

  private PlatformTransactionManager manager(String name) {
    return switch (name) {
      case "jdbc, no bean" -> new Managers().jdbc(pool);
      case "jpa, no bean" -> new Managers().jpa(context.getBean(EntityManagerFactory.class));
      case "other, no bean" -> new Managers().other();
      default -> context.getBean(name, PlatformTransactionManager.class);
    };
  }

  private void in(String manager, int propagation, Runnable work) {
    TransactionTemplate template = new TransactionTemplate(manager(manager));
    template.setPropagationBehavior(propagation);
    template.executeWithoutResult(tx -> work.run());
  }

  private void in(String manager, Runnable work) {
    in(manager, PROPAGATION_REQUIRED, work);
  }

  private void rolledBack(String manager, Runnable work) {
    new TransactionTemplate(manager(manager))
        .executeWithoutResult(
            tx -> {
              work.run();
              tx.setRollbackOnly();
            });
  }

  /** Runs work in both kinds of callback, and throws what Spring would only log. */
  private void afterCommit(String manager, Runnable work) {
    List<Throwable> failures = new ArrayList<>();
    TransactionSynchronization callbacks =
        new TransactionSynchronization() {
          @Override
          public int getOrder() {
            return HIGHEST_PRECEDENCE;
          }

          @Override
          public void afterCommit() {
            work.run();
          }

          @Override
          public void afterCompletion(int status) {
            try {
              work.run();
            } catch (RuntimeException | AssertionError e) {
              failures.add(e);
            }
          }
        };
    in(manager, () -> TransactionSynchronizationManager.registerSynchronization(callbacks));
    assertThat(failures).isEmpty();
  }

  private void readAndSell() {
    new JdbcTemplate(pool).execute("SELECT 1");
    dibs.orders().place(order(UUID.randomUUID().toString(), sku)).orThrow();
  }

  private void cannotSell() {
    assertThatThrownBy(this::readAndSell)
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("dibs.outside()");
  }

  private long sold() {
    return dibs.stock().get(sku).orThrow().sold();
  }

  @ParameterizedTest
  @MethodSource("elsewhere")
  void aConnectionThatWasOnlyReadFromIsNoTransaction(String manager) {
    in(
        manager,
        () -> {
          cannotSell();
          assertThat(sold()).isZero();
        });
  }

  @ParameterizedTest
  @MethodSource("onThePool")
  void aScopeWithoutATransactionCommitsEachCall(String manager) {
    in(manager, PROPAGATION_SUPPORTS, this::readAndSell);
    rolledBack(manager, () -> in(manager, PROPAGATION_NOT_SUPPORTED, this::readAndSell));
    assertThat(sold()).isEqualTo(2);
  }

  @ParameterizedTest
  @MethodSource("onThePool")
  void theTransactionOnThePoolIsJoinedAmongOthers(String manager) {
    Runnable fourSales =
        () -> {
          in("other", this::readAndSell);
          in("other", () -> in("other", PROPAGATION_NOT_SUPPORTED, this::readAndSell));
          readAndSell();
          in(manager, PROPAGATION_SUPPORTS, this::readAndSell);
        };
    rolledBack(manager, fourSales);
    assertThat(sold()).isZero();
    in(manager, fourSales);
    rolledBack("other", () -> in(manager, this::readAndSell));
    assertThat(sold()).isEqualTo(5);
  }

  @ParameterizedTest
  @MethodSource("onThePool")
  void aCallAfterTheCommitIsStored(String manager) {
    afterCommit(manager, this::readAndSell);
    assertThat(sold()).isEqualTo(2);
  }

  @ParameterizedTest
  @MethodSource("beansOnThePool")
  void aTransactionThatHasCommittedIsNotJoinedAgain(String manager) {
    afterCommit(manager, () -> in(manager, this::readAndSell));
    assertThat(sold()).isEqualTo(2);
    elsewhere().forEach(other -> afterCommit(manager, () -> in(other, this::cannotSell)));
  }

  @ParameterizedTest
  @MethodSource("beansOnThePool")
  void aNewTransactionInACallbackIsJoined(String manager) {
    Runnable sale =
        () -> {
          long before = sold();
          readAndSell();
          assertThat(dibs.outside().stock().get(sku).orThrow().sold()).isEqualTo(before);
        };
    afterCommit(manager, () -> in(manager, PROPAGATION_REQUIRES_NEW, sale));
    assertThat(sold()).isEqualTo(2);
  }

  @Test
  void aTransactionThatMayHaveCommittedIsRefused() {
    afterCommit("jdbc, no bean", () -> in("jdbc, no bean", this::cannotSell));
  }

  @Test
  void aManagerWithoutSynchronizationIsStillSeen() {
    var ours = new DataSourceTransactionManager(pool);
    var other = new DataSourceTransactionManager(LocalPostgres.shared().dataSource());
    ours.setTransactionSynchronization(DataSourceTransactionManager.SYNCHRONIZATION_NEVER);
    other.setTransactionSynchronization(DataSourceTransactionManager.SYNCHRONIZATION_NEVER);
    new TransactionTemplate(other).executeWithoutResult(tx -> cannotSell());
    new TransactionTemplate(ours)
        .executeWithoutResult(
            tx -> {
              readAndSell();
              tx.setRollbackOnly();
            });
    assertThat(sold()).isZero();
  }

  /** Boot keeps one entity manager open for a whole web request, as this does. */
  @ParameterizedTest
  @MethodSource("onThePool")
  void aSwallowedTimeoutLeavesNothingForTheNextTransactionToCommit(String manager) {
    EntityManagerFactory entities = context.getBean(EntityManagerFactory.class);
    Runnable late =
        () -> {
          readAndSell();
          TransactionSynchronizationManager.getResourceMap().values().stream()
              .filter(ConnectionHolder.class::isInstance)
              .forEach(holder -> ((ConnectionHolder) holder).setTimeoutInMillis(0));
          assertThatThrownBy(this::sold).isInstanceOf(TransactionTimedOutException.class);
        };
    try (EntityManager request = entities.createEntityManager()) {
      TransactionSynchronizationManager.bindResource(entities, new EntityManagerHolder(request));
      assertThatThrownBy(() -> in(manager, late)).hasMessageContaining("rolled back");
      in(manager, this::readAndSell);
    } finally {
      TransactionSynchronizationManager.unbindResource(entities);
    }
    assertThat(sold()).isOne();
  }

  /** A JTA transaction that knows nothing of the pool. */
  private static final class NothingEnlisted implements UserTransaction {
    private int status = Status.STATUS_NO_TRANSACTION;

    @Override
    public void begin() {
      status = Status.STATUS_ACTIVE;
    }

    @Override
    public void commit() {
      status = Status.STATUS_NO_TRANSACTION;
    }

    @Override
    public void rollback() {
      status = Status.STATUS_NO_TRANSACTION;
    }

    @Override
    public void setRollbackOnly() {
      status = Status.STATUS_MARKED_ROLLBACK;
    }

    @Override
    public int getStatus() {
      return status;
    }

    @Override
    public void setTransactionTimeout(int seconds) {}
  }
}
