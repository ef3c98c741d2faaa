package dev.dibs.server.csv;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What an import did, or would do. With any error it has done nothing.
 *
 * @param skipped rows that an earlier import of the same file has applied
 * @param timesImported how often the file had been imported in full, in this mode, before
 * @param ignoredColumns headings that mean nothing to Dibs
 * @param preview the first rows that create or change an item
 * @param errors the first of {@code errorCount} errors, by line
 */
public record ImportReport(
    boolean dryRun,
    long rows,
    long created,
    long changed,
    long unchanged,
    long skipped,
    long timesImported,
    List<String> ignoredColumns,
    List<Change> preview,
    long errorCount,
    List<BadRow> errors) {

  /** What a row does to its item. */
  public enum Effect {
    CREATED,
    CHANGED,
    UNCHANGED,
    SKIPPED;

    /** Returns the name in lower case. */
    @JsonValue
    public String id() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * One row's effect.
   *
   * @param quantity as the file gives it
   * @param before what was on hand, for an item that exists
   * @param after what is then on hand; not known beforehand for a count as of a time
   */
  public record Change(
      long line,
      String sku,
      Effect effect,
      long quantity,
      @Nullable Long before,
      @Nullable Long after) {}

  /** Why a row cannot be imported. */
  public record BadRow(long line, String message) {
    @Override
    public String toString() {
      return "line " + line + ": " + message;
    }
  }
}
