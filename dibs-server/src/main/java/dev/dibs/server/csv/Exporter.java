package dev.dibs.server.csv;

import dev.dibs.Dibs;
import dev.dibs.Item;
import dev.dibs.Page;
import dev.dibs.Paging;
import dev.dibs.internal.input.Limits;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/** Writes every item as CSV. Each row is true of its own moment, which its mark records. */
final class Exporter {
  private static final CSVFormat PLAIN = CSVFormat.RFC4180.builder().setRecordSeparator('\n').get();
  private static final CSVFormat QUOTED = PLAIN.builder().setQuoteMode(QuoteMode.ALL).get();

  private Exporter() {}

  static void write(Dibs dibs, Consumer<byte[]> out) throws IOException {
    StringBuilder text = new StringBuilder();
    writeRow(text, Column::title);
    Paging paging = Paging.first(Limits.PAGE);
    do {
      Page<Item> page = dibs.stock().list(paging).orThrow();
      for (Item item : page.values()) {
        writeRow(text, column -> column.of(item));
      }
      out.accept(text.toString().getBytes(StandardCharsets.UTF_8));
      text.setLength(0);
      paging = paging.after(page.next());
    } while (paging.after() != null);
  }

  private static void writeRow(StringBuilder text, Function<Column, @Nullable Object> values)
      throws IOException {
    for (Column column : Column.ALL) {
      Object value = values.apply(column);
      // A spreadsheet that splits at semicolons would start a new cell, perhaps with a formula.
      boolean splits = value instanceof String name && name.contains(";");
      (splits ? QUOTED : PLAIN)
          .print(
              value instanceof String name ? Cells.guard(name) : value, text, column == Column.SKU);
    }
    PLAIN.println(text);
  }
}
