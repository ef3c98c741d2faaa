package dev.dibs.server.csv;

import dev.dibs.Code;
import dev.dibs.Settings;
import dev.dibs.internal.input.Refusal;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** A stock file whose header has been found, and with it the separator and the columns. */
final class Sheet {
  private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
  private static final int MOST_ROWS_ABOVE_HEADER = 50;
  private static final int MOST_HEADINGS = 16_384;

  private final Path file;
  private final Charset encoding;
  private final char separator;
  private final long headerLine;
  private final List<String> headings;
  private final Map<Column, Integer> places = new EnumMap<>(Column.class);

  private Sheet(Path file, Charset encoding, char separator, long line, List<String> headings) {
    this.file = file;
    this.encoding = encoding;
    this.separator = separator;
    this.headerLine = line;
    this.headings = headings;
    for (Column column : Column.ALL) {
      List<Integer> found = placesOf(column::isTitled);
      found = found.isEmpty() ? placesOf(column::isAlsoCalled) : found;
      if (found.size() > 1) {
        throw Refusal.invalid(
            "the header",
            "on line %d has both %s and %s: only one column can be %s"
                .formatted(
                    line,
                    Cells.quote(headings.get(found.get(0))),
                    Cells.quote(headings.get(found.get(1))),
                    column.title()));
      }
      found.forEach(place -> places.put(column, place));
    }
  }

  private List<Integer> placesOf(Predicate<String> heading) {
    return IntStream.range(0, headings.size())
        .filter(place -> heading.test(headings.get(place)))
        .boxed()
        .toList();
  }

  /** Finds the first row that, by some separator, has a column of skus and one of quantities. */
  static Sheet open(Path file, Charset encoding) throws IOException {
    for (char separator : SEPARATORS) {
      try (Records records = new Records(file, encoding, separator)) {
        List<String> cells;
        for (int i = 0; i <= MOST_ROWS_ABOVE_HEADER && (cells = records.next()) != null; i++) {
          if (names(cells, Column.SKU) && names(cells, Column.ON_HAND)) {
            return new Sheet(file, encoding, separator, records.line(), cells);
          }
        }
      } catch (Records.Malformed e) {
        // Quotes look misplaced under the wrong separator, so this only rules that one out.
      }
    }
    throw Refusal.invalid(
        "the file",
        "has no header with the columns sku and on_hand (or quantity, qty or stock), read as CSV in "
            + encoding
            + ": add the header, or name the file's encoding");
  }

  private static boolean names(List<String> cells, Column column) {
    return cells.size() <= MOST_HEADINGS
        && cells.stream().anyMatch(cell -> column.isTitled(cell) || column.isAlsoCalled(cell));
  }

  /** Returns the headings that mean nothing to Dibs, so that a misspelt one is noticed. */
  List<String> ignoredColumns() {
    List<String> ignored = new ArrayList<>();
    for (int place = 0; place < headings.size(); place++) {
      if (!places.containsValue(place) && !headings.get(place).isEmpty()) {
        ignored.add(headings.get(place));
      }
    }
    return ignored;
  }

  /** Reads the rows below the header, and tells {@code errors} the line and fault of a bad one. */
  void read(Consumer<Row> rows, BiConsumer<Long, String> errors) throws IOException {
    try (Records records = new Records(file, encoding, separator)) {
      for (List<String> cells; (cells = records.next()) != null; ) {
        if (records.line() <= headerLine) {
          continue;
        }
        Row row;
        try {
          row = row(records.line(), cells);
        } catch (Refusal refusal) {
          errors.accept(records.line(), refusal.getMessage());
          continue;
        }
        rows.accept(row);
      }
    } catch (Records.Malformed e) {
      errors.accept(e.line, String.valueOf(e.getMessage()));
    }
  }

  private Row row(long line, List<String> cells) {
    for (int place = headings.size(); place < cells.size(); place++) {
      if (!cells.get(place).isEmpty()) {
        throw Refusal.invalid(
            "the row", "has more cells than the header: quote a cell that holds the separator");
      }
    }
    String sku = Cells.sku(Column.SKU.title(), cell(cells, Column.SKU));
    try {
      long quantity = Cells.whole(Column.ON_HAND.title(), cell(cells, Column.ON_HAND));
      Origin origin = Origin.read(sku, cell(cells, Column.MARK));
      Settings settings = Settings.none();
      Settings edits = Settings.none();
      for (Column column : Column.SETTINGS) {
        if (places.containsKey(column)) {
          String cell = cell(cells, column);
          settings = column.set(settings, cell);
          Object value =
              Objects.requireNonNull(settings.changes().get(column.setting())).orElse(null);
          edits = origin != null && origin.had(column, value) ? edits : column.set(edits, cell);
        }
      }
      return new Row(line, sku, quantity, origin, settings, edits);
    } catch (Refusal refusal) {
      throw new Refusal(Code.INVALID_REQUEST, Row.blame(sku, refusal.getMessage()));
    }
  }

  private String cell(List<String> cells, Column column) {
    Integer place = places.get(column);
    String cell = place == null || place >= cells.size() ? "" : cells.get(place);
    if (cell.indexOf(Records.UNDECODABLE) >= 0
        && cell.codePoints().anyMatch(point -> point == Records.UNDECODABLE)) {
      throw Refusal.invalid(
          column.title(),
          "%s is not %s: name the file's encoding, such as windows-1252"
              .formatted(Cells.quote(cell), encoding));
    }
    return cell;
  }
}
