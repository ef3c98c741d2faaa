package dev.dibs.postgres;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The statements of a mirror. */
final class MirroredColumn {
  private static final Logger LOG = LoggerFactory.getLogger(MirroredColumn.class);
  private static final long WARNING_NANOS = TimeUnit.MINUTES.toNanos(1);

  /** The classes of SQL state by which a type, a constraint or a trigger turns a value down. */
  private static final List<String> REJECTIONS = List.of("22", "23", "P0");

  /**
   * A row that is right is neither locked nor written. One that has changed since the statement
   * began has another ctid, and so counts as locked. The generic plan expects few skus, and so uses
   * the table's index if it has one.
   */
  private static final String WRITE =
      """
      DO $$ BEGIN
        SET LOCAL lock_timeout = 200; SET LOCAL statement_timeout = '10s'; SET LOCAL jit = off;
        SET LOCAL plan_cache_mode = force_generic_plan;
      END $$;
      WITH wanted AS MATERIALIZED (
        SELECT w.sku, t.tableoid AS part, t.ctid AS place, t.%3$s AS shown,
               (SELECT least(a.available, %5$d) FROM %1$s a WHERE a.sku = w.sku) AS figure
        FROM unnest(?::text[]) w (sku) LEFT JOIN %2$s t ON %4$s),
      stale AS (
        SELECT sku, part, place, coalesce(figure, 0) AS figure FROM wanted
        WHERE shown IS DISTINCT FROM coalesce(figure, 0) AND (place IS NOT NULL OR figure IS NOT NULL)),
      free AS MATERIALIZED (
        SELECT s.* FROM stale s,
          LATERAL (SELECT FROM %2$s t WHERE t.ctid = s.place AND t.tableoid = s.part
                   FOR NO KEY UPDATE SKIP LOCKED) mine),
      written AS (
        UPDATE %2$s t SET %3$s = f.figure FROM free f
        WHERE t.ctid = ANY (ARRAY(SELECT place FROM free)) AND t.ctid = f.place AND t.tableoid = f.part
        RETURNING f.sku, f.place)
      SELECT DISTINCT sku, place IS NULL
      FROM (SELECT sku, place FROM stale EXCEPT ALL SELECT sku, place FROM written) behind""";

  /** The skus whose rows could not be brought up to date. */
  record Lag(List<String> locked, List<String> missing) {}

  private final Connections connections;
  private final Schema schema;
  private final UsersTable table;
  private final String write;
  private long warnedAt = System.nanoTime() - WARNING_NANOS;

  MirroredColumn(Connections connections, Schema schema, UsersTable table) {
    this.connections = connections;
    this.schema = schema;
    this.table = table;
    this.write =
        WRITE.formatted(
            schema.sql("@.availability"),
            table.name(),
            table.column(),
            table.matching("t", "w.sku"),
            table.most());
  }

  /** Lists skus in order. */
  List<String> skusAfter(String sku, int most) {
    return skus(
        schema.sql("SELECT sku FROM @.items WHERE sku > ? ORDER BY sku LIMIT ?"), sku, most);
  }

  /** Returns the items that use any of these as a part. */
  List<String> bundlesOf(List<String> parts) {
    String query =
        """
        SELECT DISTINCT sku FROM %s
        WHERE settings -> 'uses' IS NOT NULL AND settings -> 'uses' @> ANY (ARRAY(
          SELECT jsonb_build_array(jsonb_build_object('sku', unnest(?::text[])))))"""
            .formatted(schema.sql("@.items"));
    return skus(query, (Object) parts.toArray(String[]::new));
  }

  private List<String> skus(String query, Object... parameters) {
    return connections.use(
        connection -> Sql.rows(connection, query, row -> row.getString(1), parameters));
  }

  /** Sets the rows of these skus to what is available, which is 0 of an item that is gone. */
  Lag write(List<String> skus) {
    Lag lag = new Lag(new ArrayList<>(), new ArrayList<>());
    return connections.use(connection -> write(connection, skus, lag));
  }

  @CanIgnoreReturnValue
  private Lag write(Connection connection, List<String> skus, Lag lag) throws SQLException {
    try {
      Sql.rows(
          connection,
          write,
          row -> (row.getBoolean(2) ? lag.missing() : lag.locked()).add(row.getString(1)),
          (Object) skus.toArray(String[]::new));
    } catch (SQLException e) {
      if (REJECTIONS.stream().noneMatch(Objects.toString(e.getSQLState())::startsWith)) {
        throw e;
      }
      if (skus.size() == 1) {
        warn(skus.get(0), e);
      } else {
        write(connection, skus.subList(0, skus.size() / 2), lag);
        write(connection, skus.subList(skus.size() / 2, skus.size()), lag);
      }
    }
    return lag;
  }

  private void warn(String sku, SQLException e) {
    if (System.nanoTime() - warnedAt >= WARNING_NANOS) {
      warnedAt = System.nanoTime();
      LOG.warn("The mirror cannot write {} for '{}': {}", this, sku, Faults.summary(e));
    }
  }

  @Override
  public String toString() {
    return table.name() + "." + table.column();
  }
}
