package dev.dibs.spring;

import static dev.dibs.spring.Apps.order;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dibs.Dibs;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import dev.dibs.Outcome;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.reactive.AbstractReactiveTransactionManager;
import org.springframework.transaction.reactive.GenericReactiveTransaction;
import org.springframework.transaction.reactive.TransactionSynchronization;
import org.springframework.transaction.reactive.TransactionSynchronizationManager;
import org.springframework.transaction.reactive.TransactionalOperator;
import org.springframework.transaction.support.DefaultTransactionDefinition;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ReactiveTest {
  private ConfigurableApplicationContext context;
  private Dibs dibs;
  private TransactionalOperator transactions;
  private String sku;

  /** Like a database driver, it answers on threads that are not Reactor's. */
  static class Manager extends AbstractReactiveTransactionManager {
    @Override
    protected Object doGetTransaction(TransactionSynchronizationManager scope) {
      return new Object();
    }

    @Override
    protected Mono<Void> doBegin(
        TransactionSynchronizationManager scope, Object transaction, TransactionDefinition terms) {
      return roundTrip();
    }

    @Override
    protected Mono<Void> doCommit(
        TransactionSynchronizationManager scope, GenericReactiveTransaction transaction) {
      return roundTrip();
    }

    @Override
    protected Mono<Void> doRollback(
        TransactionSynchronizationManager scope, GenericReactiveTransaction transaction) {
      return roundTrip();
    }
  }

  static class Checkout {
    @Transactional
    public Mono<?> run(Supplier<Mono<?>> work) {
      return work.get();
    }
  }

  private static Mono<Void> roundTrip() {
    return Mono.fromFuture(
        () ->
            CompletableFuture.runAsync(
                () -> {}, CompletableFuture.delayedExecutor(2, TimeUnit.MILLISECONDS)));
  }

  @BeforeAll
  void start() {
    context = Apps.withJdbc(Manager.class, Checkout.class).run();
    dibs = context.getBean(Dibs.class);
    transactions = TransactionalOperator.create(context.getBean(Manager.class));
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

  private NewOrder cart() {
    return order(UUID.randomUUID().toString(), sku);
  }

  private Outcome<Order> sell() {
    return dibs.orders().place(cart());
  }

  private Mono<Outcome<Order>> sale() {
    return Mono.fromFuture(() -> dibs.async().orders().place(cart()));
  }

  private long sold() {
    return dibs.stock().get(sku).orThrow().sold();
  }

  @Test
  void aWriteThrowsOnWhicheverThreadItIsMade() {
    List<Supplier<Mono<?>>> writes =
        List.of(
            () -> Mono.just(sell()),
            this::sale,
            () -> roundTrip().then(sale()),
            () -> Mono.delay(Duration.ofMillis(1)).map(tick -> sell()),
            () -> Mono.fromCallable(this::sell).subscribeOn(Schedulers.boundedElastic()),
            () -> Flux.just(1, 2).publishOn(Schedulers.boundedElastic()).map(n -> sell()).then());
    for (Supplier<Mono<?>> write : writes) {
      for (Mono<?> transaction :
          List.of(
              context.getBean(Checkout.class).run(write),
              transactions.transactional(Mono.defer(write)))) {
        assertThatThrownBy(transaction::block)
            .isInstanceOf(IllegalStateException.class)
            .hasMessageContaining("dibs.outside()");
      }
    }
    assertThat(sold()).isZero();
  }

  @Test
  void readsAndCallsOutsideRunApart() {
    Mono<Long> work =
        Mono.fromFuture(() -> dibs.outside().async().orders().place(cart())).map(done -> sold());
    assertThat(transactions.transactional(work).block()).isOne();
  }

  @Test
  void callsBeforeBesideAndAfterTheTransactionAreNotInIt() {
    var supports = new DefaultTransactionDefinition(TransactionDefinition.PROPAGATION_SUPPORTS);
    sale()
        .then(transactions.transactional(roundTrip()))
        .then(sale())
        .thenMany(transactions.transactional(Flux.just(1).concatWith(Flux.never())))
        .concatMap(whileItIsOpen -> sale())
        .next()
        .then(
            TransactionalOperator.create(context.getBean(Manager.class), supports)
                .transactional(sale()))
        .block();
    assertThat(sold()).isEqualTo(4);
  }

  @Test
  void aCallAfterTheCommitIsStored() {
    TransactionSynchronization callbacks =
        new TransactionSynchronization() {
          @Override
          public Mono<Void> afterCommit() {
            return sale().then();
          }

          @Override
          public Mono<Void> afterCompletion(int status) {
            return sale().then();
          }
        };
    TransactionSynchronizationManager.forCurrentTransaction()
        .doOnNext(scope -> scope.registerSynchronization(callbacks))
        .as(transactions::transactional)
        .block();
    assertThat(sold()).isEqualTo(2);
  }
}
