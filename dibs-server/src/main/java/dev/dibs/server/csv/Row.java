package dev.dibs.server.csv;

import dev.dibs.Settings;
import org.jspecify.annotations.Nullable;

/**
 * What one row says of an item.
 *
 * @param settings those that the file has columns for
 * @param edits those of them that are not known to be as they were exported
 */
record Row(
    long line,
    String sku,
    long quantity,
    @Nullable Origin origin,
    Settings settings,
    Settings edits) {
  /** Words what is wrong with the row of a sku. */
  static String blame(String sku, String problem) {
    return "sku '" + sku + "': " + problem;
  }

  /** Tells whether its figure is the one that was exported. */
  boolean keepsFigure() {
    return origin != null && origin.had(quantity);
  }
}
