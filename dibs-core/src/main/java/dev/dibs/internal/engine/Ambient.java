package dev.dibs.internal.engine;

import dev.dibs.AmbientTransactions;
import dev.dibs.AmbientTransactions.State;
import dev.dibs.Outcome;
import dev.dibs.internal.rules.Command;
import dev.dibs.internal.rules.Query;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * Sends each call into the calling thread's transaction, or to the engine when there is none. A
 * write that can do neither throws: run apart, it would outlive the caller's rollback.
 */
public final class Ambient implements AsyncGateway {
  private static final String WAY_OUT = ": use dibs.outside() to run it apart from the transaction";

  private final Engine engine;
  private final AmbientTransactions transactions;
  private final boolean storeJoins;

  public Ambient(Engine engine, AmbientTransactions transactions) {
    this.engine = engine;
    this.transactions = transactions;
    this.storeJoins = engine.store().sessions().isPresent();
  }

  @Override
  public List<Outcome<?>> callAll(List<Command<?>> commands) {
    State state = transactions.state();
    if (state == State.NONE || commands.stream().allMatch(Ambient::staysOutside)) {
      return engine.callAll(commands);
    }
    if (commands.stream().anyMatch(command -> command.leaseUse() != Command.LeaseUse.NONE)) {
      throw new IllegalStateException(
          "taking, renewing or releasing a lease never joins a transaction, and this call holds"
              + " other actions too"
              + WAY_OUT);
    }
    if (!joins(state) && commands.stream().allMatch(Ambient::onlyReads)) {
      return engine.callAll(commands);
    }
    return inside(joined -> joined.callAll(commands));
  }

  @Override
  public <T> Outcome<T> query(Query<T> query) {
    return joins(transactions.state())
        ? inside(joined -> joined.query(query))
        : engine.query(query);
  }

  /** Runs work inside the calling thread's transaction, or throws and says why it cannot. */
  public <T> T inside(Function<Joined, T> work) {
    State state = transactions.state();
    if (state == State.NONE) {
      throw new IllegalStateException("this call needs a transaction, and none is open");
    }
    if (!joins(state)) {
      String why =
          storeJoins
              ? "it is not on the store's DataSource"
              : "only the PostgreSQL store can do that";
      throw new IllegalStateException(
          "this call cannot join the open transaction, because " + why + WAY_OUT);
    }
    return transactions.onConnection(
        connection -> {
          Joined joined = engine.joining(connection);
          return work.apply(transactions.timeLeft().map(joined::within).orElse(joined));
        });
  }

  private boolean joins(State state) {
    return storeJoins && state == State.JOINABLE;
  }

  private static boolean staysOutside(Command<?> command) {
    return command.leaseUse() == Command.LeaseUse.ONLY;
  }

  private static boolean onlyReads(Command<?> command) {
    return command.intent() == Command.Intent.READ;
  }

  @Override
  public <T> CompletableFuture<Outcome<T>> callAsync(Command<T> command) {
    if (!staysOutside(command)) {
      requireNoTransaction();
    }
    return engine.callAsync(command);
  }

  @Override
  public CompletableFuture<List<Outcome<?>>> callAllAsync(List<Command<?>> commands) {
    if (!commands.stream().allMatch(Ambient::staysOutside)) {
      requireNoTransaction();
    }
    return engine.callAllAsync(commands);
  }

  @Override
  public <T> CompletableFuture<Outcome<T>> queryAsync(Query<T> query) {
    requireNoTransaction();
    return engine.queryAsync(query);
  }

  private void requireNoTransaction() {
    if (transactions.state() != State.NONE) {
      throw new IllegalStateException(
          "an asynchronous call cannot join the open transaction" + WAY_OUT);
    }
  }

  @Override
  public Engine engine() {
    return engine;
  }

  @Override
  public void afterTransaction(Runnable task) {
    transactions.afterEnd(task);
  }
}
