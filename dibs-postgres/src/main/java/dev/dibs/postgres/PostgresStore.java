package dev.dibs.postgres;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dibs.store.CallersSession;
import dev.dibs.store.Commit;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Loading;
import dev.dibs.store.Log;
import dev.dibs.store.Portion;
import dev.dibs.store.PortionedSource;
import dev.dibs.store.PreparedCommit;
import dev.dibs.store.Range;
import dev.dibs.store.Session;
import dev.dibs.store.Sessions;
import dev.dibs.store.Snapshot;
import dev.dibs.store.Store;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * A store in a schema of a PostgreSQL database, which any number of instances can share.
 *
 * <p>It takes a few connections from the {@link DataSource} when it opens and keeps them, so that
 * callers who hold the rest while they wait for Dibs cannot starve it.
 */
public final class PostgresStore implements Store, PortionedSource {
  private final DataSource dataSource;
  private final Strategy strategy;
  private final int connectionCount;
  private final boolean useInstanceClock;
  private final Schema schema;
  private final DatabaseClock databaseClock = new DatabaseClock();
  private final Statements statements;
  private final Connections connections;
  private final PostgresLog log;
  private final Sessions sessions = new PostgresSessions();
  private @Nullable InstantSource instanceClock;

  private PostgresStore(Builder builder) {
    this.dataSource = builder.dataSource;
    this.strategy = builder.strategy;
    this.connectionCount = builder.connections;
    this.useInstanceClock = builder.useInstanceClock;
    this.schema = builder.schema;
    this.statements = new Statements(schema, databaseClock, !useInstanceClock);
    this.connections = new Connections(dataSource, connectionCount);
    this.log = new PostgresLog(schema, connections);
  }

  /** A store in the schema {@code dibs}, with default settings. */
  public static PostgresStore of(DataSource dataSource) {
    return builder(dataSource).build();
  }

  /** Starts building a store with other settings. */
  public static Builder builder(DataSource dataSource) {
    return new Builder(dataSource);
  }

  /** Returns the source of its connections, whose transactions it can join. */
  public DataSource dataSource() {
    return dataSource;
  }

  /** Finds a column for a {@link Mirror}, which shares the store's connections. */
  MirroredColumn mirrored(String table, String skuColumn, String column) {
    UsersTable found =
        connections.use(connection -> UsersTable.find(connection, table, skuColumn, column));
    return new MirroredColumn(connections, schema, found);
  }

  @Override
  public void open(InstantSource clock) {
    instanceClock = useInstanceClock ? clock : null;
    try {
      connections.open();
      connections.use(connection -> new Migration(schema, connection).run());
      // Learns the database's time.
      load(List.of());
    } catch (RuntimeException e) {
      connections.close();
      throw e;
    }
  }

  @Override
  public long now() {
    return instanceClock != null ? instanceClock.millis() : databaseClock.millis();
  }

  @Override
  public Loading loading() {
    return strategy.loading();
  }

  @Override
  public boolean shifts() {
    return true;
  }

  /** One connection stays free of commits, for loads, lists and sweeps. */
  @Override
  public int concurrency() {
    return Math.max(1, connectionCount - 1);
  }

  @Override
  public Portion load(List<Key> keys, long bytes) {
    return connections.use(connection -> statements.load(connection, keys, bytes));
  }

  @Override
  public Optional<Map<Key, Entry>> loadWithParts(List<Key> keys, List<Key> parents, long bytes) {
    return connections.use(
        connection -> statements.loadWithParts(connection, keys, parents, bytes));
  }

  @Override
  public Portion scan(Range range, int limit, long bytes) {
    return connections.use(connection -> statements.scan(connection, range, limit, bytes));
  }

  @Override
  public boolean suitsCallersThread() {
    return connections.hasIdle();
  }

  @Override
  public void abort(Thread thread) {
    connections.abort(thread);
  }

  @Override
  public PreparedCommit prepare(Commit commit) {
    CommitRows rows = new CommitRows(commit);
    return new OwnCommit(statements, connections, commit) {
      @Override
      public void send() {
        try (Connections.Loan loan = connections.borrow()) {
          try {
            statements.commit(loan.connection(), Statements.Wrapping.NONE, rows, 0);
          } catch (SQLException e) {
            throw statements.explain(loan, e, rows.keys(), true);
          }
        }
      }
    };
  }

  @Override
  public void requireWritable() {
    String call = schema.sql("SELECT @.require_writable(?)");
    connections.use(connection -> Sql.one(connection, call, ResultSet::getRow, Schema.FORMAT));
  }

  @Override
  public Log log() {
    return log;
  }

  @Override
  public Optional<Snapshot> snapshot() {
    return Optional.of(PostgresSnapshot.open(connections, statements, log));
  }

  @Override
  public Optional<Sessions> sessions() {
    return Optional.of(sessions);
  }

  @Override
  public void close() {
    connections.close();
  }

  private final class PostgresSessions implements Sessions {
    @Override
    public Session begin() {
      return new OwnSession(statements, connections, strategy);
    }

    @Override
    public CallersSession join(Connection connection, Duration patience) {
      return new JoinedSession(statements, connection, patience);
    }

    @Override
    public boolean lockName(Connection connection, String name, Duration patience) {
      return new JoinedSession(statements, connection, patience).lockName(name);
    }
  }

  /** The settings of a {@link PostgresStore}. */
  public static final class Builder {
    private final DataSource dataSource;
    private Schema schema = new Schema("dibs");
    private Strategy strategy = Strategy.ADAPTIVE;
    private int connections = 4;
    private boolean useInstanceClock;

    private Builder(DataSource dataSource) {
      this.dataSource = Objects.requireNonNull(dataSource, "dataSource");
    }

    /** Sets the schema, which is created if it is missing. {@code dibs} by default. */
    @CanIgnoreReturnValue
    public Builder schema(String name) {
      this.schema = new Schema(name);
      return this;
    }

    /** Sets how batches are protected. {@link Strategy#ADAPTIVE} by default. */
    @CanIgnoreReturnValue
    public Builder strategy(Strategy strategy) {
      this.strategy = Objects.requireNonNull(strategy, "strategy");
      return this;
    }

    /**
     * Sets how many connections the store keeps. 4 by default. With fewer than 3, a command that
     * waits for a caller's lock delays others.
     */
    @CanIgnoreReturnValue
    public Builder connections(int connections) {
      if (connections < 1) {
        throw new IllegalArgumentException("connections must be at least 1, not " + connections);
      }
      this.connections = connections;
      return this;
    }

    /** Follows {@link dev.dibs.Dibs.Builder#clock} instead of the database's clock, for tests. */
    @CanIgnoreReturnValue
    public Builder useInstanceClock() {
      this.useInstanceClock = true;
      return this;
    }

    /** Returns the store, which connects when a Dibs is built on it. */
    public PostgresStore build() {
      return new PostgresStore(this);
    }
  }
}
