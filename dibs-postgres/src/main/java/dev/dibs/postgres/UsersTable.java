package dev.dibs.postgres;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;

/**
 * The table and columns that a mirror was given. The names are the catalogue's, quoted by the
 * database, so none of the user's text gets into a statement.
 */
record UsersTable(String name, Column sku, Column figure) {
  private static final String WHOLE = "^(0|-?[1-9][0-9]{0,17})$";
  private static final String UUID = "^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$";

  private static final String TABLE =
      """
      SELECT oid, format('%s.%I', relnamespace::regnamespace, relname) FROM pg_class
      WHERE oid = to_regclass(?) AND relkind IN ('r', 'p')""";

  private static final String COLUMN =
      """
      SELECT quote_ident(attname), format_type(coalesce(nullif(typbasetype, 0), atttypid), -1),
             typcategory,
             attgenerated = '' AND has_column_privilege(attrelid, attnum, 'UPDATE')
               AND has_table_privilege(attrelid, 'SELECT')
      FROM pg_attribute JOIN pg_type t ON t.oid = atttypid
      WHERE attrelid = ?::oid AND attnum > 0 AND ARRAY[attname::text] = parse_ident(?)""";

  private record Found(long oid, String name) {}

  record Column(String name, String type, String category, boolean writable) {
    boolean isText() {
      return category.equals("S");
    }

    boolean isNumber() {
      return List.of("smallint", "integer", "bigint", "numeric", "real", "double precision")
          .contains(type);
    }
  }

  /**
   * Looks the names up.
   *
   * @throws IllegalArgumentException if one is missing or does not suit
   */
  static UsersTable find(Connection connection, String table, String skuColumn, String column)
      throws SQLException {
    Found found =
        only(
            connection,
            "table: there is no table " + table,
            TABLE,
            row -> new Found(row.getLong(1), row.getString(2)),
            table);
    Column sku = column(connection, found, "skuColumn", skuColumn);
    Column figure = column(connection, found, "column", column);
    require(
        sku.isText() || sku.isNumber() || sku.type.equals("uuid"),
        "skuColumn: " + sku.name + " must be text, a number or a UUID, not " + sku.type);
    require(figure.isNumber(), "column: " + figure.name + " must be a number, not " + figure.type);
    require(!figure.equals(sku), "column: must differ from skuColumn");
    require(
        figure.writable,
        "column: Dibs's database user must be able to read %s and update %s"
            .formatted(found.name, figure.name));
    return new UsersTable(found.name, sku, figure);
  }

  private static Column column(Connection connection, Found table, String field, String name)
      throws SQLException {
    return only(
        connection,
        field + ": " + table.name + " has no column " + name,
        COLUMN,
        row -> new Column(row.getString(1), row.getString(2), row.getString(3), row.getBoolean(4)),
        table.oid,
        name);
  }

  private static <T> T only(
      Connection connection, String ifNone, String query, Sql.RowReader<T> reader, Object... values)
      throws SQLException {
    try {
      List<T> rows = Sql.rows(connection, query, reader, values);
      require(!rows.isEmpty(), ifNone);
      return rows.get(0);
    } catch (SQLException e) {
      // These classes of state say that the text is no name at all.
      if (Objects.toString(e.getSQLState()).matches("(22|42|0A).*")) {
        throw new IllegalArgumentException(ifNone + ": " + Faults.summary(e), e);
      }
      throw e;
    }
  }

  private static void require(boolean met, String problem) {
    if (!met) {
      throw new IllegalArgumentException("a mirror's " + problem);
    }
  }

  /** Returns the name of the column to write. */
  String column() {
    return figure.name;
  }

  /** Returns the largest figure that the column can hold. */
  long most() {
    return switch (figure.type) {
      case "smallint" -> Short.MAX_VALUE;
      case "integer" -> Integer.MAX_VALUE;
      default -> Long.MAX_VALUE;
    };
  }

  /** Returns the condition that a row has a sku, in a form that the table's index can serve. */
  String matching(String row, String text) {
    String value =
        sku.isText()
            ? text + "::" + sku.type
            : "CASE WHEN %1$s ~ '%2$s' THEN %1$s::%3$s END"
                .formatted(text, sku.isNumber() ? WHOLE : UUID, sku.isNumber() ? "bigint" : "uuid");
    return row + "." + sku.name + " = " + value;
  }
}
