package dev.dibs.dynamodb;

import dev.dibs.internal.catalogue.Catalogue;
import dev.dibs.internal.upgrade.FormatMark;
import dev.dibs.store.Key;
import dev.dibs.store.StoreException;
import java.util.List;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** The row that says how a table is laid out, and how far an upgrade of it has got. */
record FormatRow(FormatMark mark, int shards) {
  private static final String FORMAT = "dibs_format";
  private static final String SHARDS = "dibs_shards";
  private static final String OLDEST = "dibs_oldest";
  private static final String REACHED = "dibs_reached";
  private static final int TRIES = 5;

  private static Row key() {
    return Row.at("table", "format");
  }

  static FormatRow read(Table table) {
    Row row = table.get(key());
    if (row == null) {
      throw new StoreException(
          StoreException.Problem.REJECTED, "the table has lost the item that holds its format");
    }
    return decode(row);
  }

  /** Returns the table's row, which is this one if Dibs has not used the table yet. */
  FormatRow orStored(Table table) {
    for (int tries = 1; ; tries++) {
      Row stored = table.get(key());
      try {
        if (stored != null) {
          return decode(stored);
        }
        if (table.write(List.of(Write.put(encode(), Guard.ABSENT))).isEmpty()) {
          return this;
        }
      } catch (StoreException e) {
        if (tries >= TRIES) {
          throw e;
        }
      }
      Pause.afterFailures(tries);
    }
  }

  /** Returns the write that replaces the mark, provided that nobody else has. */
  Write replacedBy(FormatMark next) {
    Key reached = mark.reached();
    Guard same =
        Guard.number(FORMAT, mark.format())
            .and(Guard.number(OLDEST, mark.finished() ? 0 : mark.oldest()))
            .and(
                reached == null
                    ? Guard.lacks(REACHED)
                    : Guard.equal(REACHED, AttributeValue.fromS(reached.text())));
    return Write.put(new FormatRow(next, shards).encode(), same);
  }

  private Row encode() {
    Row row = key().with(FORMAT, mark.format()).with(SHARDS, shards);
    if (!mark.finished()) {
      row.with(OLDEST, mark.oldest());
    }
    return mark.reached() == null ? row : row.with(REACHED, mark.reached().text());
  }

  private static FormatRow decode(Row row) {
    return new FormatRow(
        new FormatMark(
            (int) row.number(FORMAT),
            (int) row.number(row.has(OLDEST) ? OLDEST : FORMAT),
            row.has(REACHED) ? Catalogue.KINDS.key(row.text(REACHED)) : null),
        (int) row.number(SHARDS));
  }
}
