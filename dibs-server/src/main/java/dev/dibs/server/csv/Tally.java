package dev.dibs.server.csv;

import dev.dibs.Item;
import dev.dibs.server.csv.ImportReport.BadRow;
import dev.dibs.server.csv.ImportReport.Change;
import dev.dibs.server.csv.ImportReport.Effect;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Gathers the {@link ImportReport} of one pass through a file. */
final class Tally {
  private static final int MOST_PREVIEWED = 100;
  private static final int MOST_ERRORS = 1_000;

  private final Map<Effect, Long> effects = new EnumMap<>(Effect.class);
  private final List<Change> preview = new ArrayList<>();
  private final NavigableMap<Long, BadRow> errors = new TreeMap<>();
  private long rows;
  private long errorCount;

  void add(Step step) {
    rows++;
    effects.merge(step.effect(), 1L, Long::sum);
    if (!step.actions().isEmpty() && preview.size() < MOST_PREVIEWED) {
      Row row = step.row();
      Item item = step.item();
      Long before = item == null ? null : item.onHand();
      preview.add(
          new Change(row.line(), row.sku(), step.effect(), row.quantity(), before, step.after()));
    }
  }

  void error(long line, String message) {
    rows++;
    errorCount++;
    errors.put(line, new BadRow(line, message));
    if (errors.size() > MOST_ERRORS) {
      errors.pollLastEntry();
    }
  }

  @Nullable BadRow firstError() {
    return errors.isEmpty() ? null : errors.firstEntry().getValue();
  }

  long rows() {
    return rows;
  }

  ImportReport report(boolean dryRun, long timesImported, List<String> ignoredColumns) {
    return new ImportReport(
        dryRun,
        rows,
        effects.getOrDefault(Effect.CREATED, 0L),
        effects.getOrDefault(Effect.CHANGED, 0L),
        effects.getOrDefault(Effect.UNCHANGED, 0L),
        effects.getOrDefault(Effect.SKIPPED, 0L),
        timesImported,
        ignoredColumns,
        List.copyOf(preview),
        errorCount,
        List.copyOf(errors.values()));
  }
}
