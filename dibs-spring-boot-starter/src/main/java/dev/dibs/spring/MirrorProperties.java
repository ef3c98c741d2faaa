package dev.dibs.spring;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The {@code dibs.mirrors} property.
 *
 * @param mirrors Columns of the application's tables to keep equal to what is available.
 */
@ConfigurationProperties("dibs")
record MirrorProperties(@DefaultValue List<Column> mirrors) {

  /**
   * One mirror.
   *
   * @param table Name of the table, as in SQL.
   * @param skuColumn Column that holds each row's sku.
   * @param column Column to keep up to date.
   */
  record Column(
      @Nullable String table, @DefaultValue("sku") String skuColumn, @Nullable String column) {}
}
