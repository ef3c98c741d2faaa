package dev.dibs.postgres;

import dev.dibs.store.Key;
import dev.dibs.store.Log;
import dev.dibs.store.Portion;
import dev.dibs.store.PortionedSource;
import dev.dibs.store.Range;
import dev.dibs.store.Snapshot;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A read-only transaction at REPEATABLE READ, on a connection of its own since it may last long.
 */
final class PostgresSnapshot implements Snapshot, PortionedSource {
  private static final Logger LOG = LoggerFactory.getLogger(PostgresSnapshot.class);

  private final Connection connection;
  private final Statements statements;
  private final PostgresLog log;
  private List<Log.Segment> newest = List.of();

  private PostgresSnapshot(Connection connection, Statements statements, PostgresLog log) {
    this.connection = connection;
    this.statements = statements;
    this.log = log;
  }

  static Snapshot open(Connections connections, Statements statements, PostgresLog log) {
    PostgresSnapshot snapshot;
    try {
      snapshot = new PostgresSnapshot(connections.connect(), statements, log);
    } catch (SQLException e) {
      throw Faults.translate(e, false);
    }
    try {
      snapshot.newest = snapshot.use(snapshot::begin);
      return snapshot;
    } catch (RuntimeException e) {
      snapshot.close();
      throw e;
    }
  }

  private List<Log.Segment> begin(Connection open) throws SQLException {
    log.number();
    open.setNetworkTimeout(Runnable::run, Connections.TIMEOUT_MILLIS);
    open.setAutoCommit(false);
    try (Statement statement = open.createStatement()) {
      statement.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY");
      // Its locks stop only changes of schema, but a frozen instance must not keep even those.
      statement.execute("SET LOCAL idle_in_transaction_session_timeout = '10min'");
    }
    return log.unnumbered(open);
  }

  @Override
  public Portion load(List<Key> keys, long bytes) {
    return use(open -> statements.load(open, keys, bytes));
  }

  @Override
  public Portion scan(Range range, int limit, long bytes) {
    return use(open -> statements.scan(open, range, limit, bytes));
  }

  @Override
  public Log.Slice readLog(long from, int events) {
    Log.Slice numbered = use(open -> log.read(open, from, events));
    List<Log.Segment> rest = newest.stream().filter(segment -> segment.position() >= from).toList();
    if (!numbered.segments().isEmpty() || newest.isEmpty()) {
      return numbered;
    }
    return new Log.Slice(numbered.firstKept(), rest, newest.get(newest.size() - 1).position() + 1);
  }

  private <T> T use(Connections.Work<T> work) {
    try {
      return work.on(connection);
    } catch (SQLException e) {
      throw Faults.translate(e, false);
    }
  }

  @Override
  public void close() {
    try {
      connection.rollback();
    } catch (SQLException e) {
      LOG.debug("A snapshot did not end cleanly", e);
    }
    Connections.discard(connection);
  }
}
