package dev.dibs.postgres;

import dev.dibs.store.Commit;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Portion;
import dev.dibs.store.PortionedSource;
import dev.dibs.store.PreparedCommit;
import dev.dibs.store.Range;
import dev.dibs.store.Session;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A transaction on one of the store's connections: one round trip to lock, and one to commit. */
final class OwnSession implements Session, PortionedSource {
  private final Statements statements;
  private final Connections connections;
  private final Strategy strategy;
  private final Connections.Loan loan;

  OwnSession(Statements statements, Connections connections, Strategy strategy) {
    this.statements = statements;
    this.connections = connections;
    this.strategy = strategy;
    this.loan = connections.borrow();
  }

  @Override
  public Map<Key, Entry> lock(Locks locks) {
    return lock(locks, Portion.UNLIMITED).byKey();
  }

  @Override
  public Portion lock(Locks locks, long bytes) {
    try {
      loan.connection().setAutoCommit(false);
      return statements.lock(
          loan.connection(), Statements.Wrapping.NONE, strategy, locks, bytes, false);
    } catch (SQLException e) {
      throw statements.explain(loan, e, Statements.suspects(locks), false);
    }
  }

  @Override
  public Portion load(List<Key> keys, long bytes) {
    return loan.use(connection -> statements.load(connection, keys, bytes));
  }

  @Override
  public Optional<Map<Key, Entry>> loadWithParts(List<Key> keys, List<Key> parents, long bytes) {
    return loan.use(connection -> statements.loadWithParts(connection, keys, parents, bytes));
  }

  @Override
  public Portion scan(Range range, int limit, long bytes) {
    return loan.use(connection -> statements.scan(connection, range, limit, bytes));
  }

  @Override
  public @Nullable Key keyAt(Range.Tagged range, int distance) {
    return loan.use(
            connection -> Optional.ofNullable(statements.keyAt(connection, range, distance)))
        .orElse(null);
  }

  @Override
  public PreparedCommit prepare(Commit commit) {
    CommitRows rows = new CommitRows(commit);
    return new OwnCommit(statements, connections, commit) {
      @Override
      public void send() {
        try {
          loan.connection().setAutoCommit(false);
          statements.commit(loan.connection(), Statements.Wrapping.THEN_COMMIT, rows, 0);
        } catch (SQLException e) {
          throw statements.explain(loan, e, rows.keys(), true);
        }
      }
    };
  }

  @Override
  public void close() {
    loan.close();
  }
}
