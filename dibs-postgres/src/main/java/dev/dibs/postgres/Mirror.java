package dev.dibs.postgres;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dibs.Backends;
import dev.dibs.Dibs;
import dev.dibs.Start;
import dev.dibs.Subscription;
import java.util.Objects;

/**
 * Keeps a column of one of your tables equal to what is available of each row's item, so that your
 * joins, sorts and indexes go on working. The table must be in the store's database.
 *
 * <pre>{@code
 * Mirror.of("product", "sku", "stock").start(dibs);
 * }</pre>
 */
public final class Mirror {
  private final String table;
  private final String skuColumn;
  private final String column;

  private Mirror(String table, String skuColumn, String column) {
    this.table = Objects.requireNonNull(table, "table");
    this.skuColumn = Objects.requireNonNull(skuColumn, "skuColumn");
    this.column = Objects.requireNonNull(column, "column");
  }

  /**
   * Names the column, as SQL would: {@code shop.product} has a schema, and {@code "Product"} in
   * double quotes keeps its case.
   *
   * @param skuColumn holds each row's sku, as text, a whole number or a UUID
   * @param column the number to keep up to date
   */
  public static Mirror of(String table, String skuColumn, String column) {
    return new Mirror(table, skuColumn, column);
  }

  /**
   * Mirrors until the subscription or the Dibs is closed. Start it on every instance: one writes at
   * a time, and another takes over if that one dies.
   *
   * @throws IllegalArgumentException if the table or a column is missing or does not suit
   * @throws IllegalStateException if the Dibs is not on a {@link PostgresStore}
   */
  @CanIgnoreReturnValue
  public Subscription start(Dibs dibs) {
    if (!(Backends.storeOf(dibs) instanceof PostgresStore store)) {
      throw new IllegalStateException("a mirror needs a Dibs that is built on a PostgresStore");
    }
    MirroredColumn target = store.mirrored(table, skuColumn, column);
    return dibs.subscriptions()
        .deliver("mirror:" + target, Start.latest(), new Mirroring(target))
        .orThrow();
  }
}
