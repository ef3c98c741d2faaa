package dev.dibs.race;

import dev.dibs.race.Report.Finish;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The results as a table for a terminal. */
final class TextReport {
  private TextReport() {}

  static String render(Report report) {
    List<Finish> results = report.results();
    List<StringBuilder> lines =
        Stream.generate(StringBuilder::new).limit(results.size() + 1L).toList();
    append(lines, "%%-%ds", "", results, Finish::name);
    for (Column column : Column.values()) {
      append(lines, "  %%%ds", column.title, results, column::text);
    }
    return "%s\n\n%s\n\n%s\n"
        .formatted(report.describeSale(), String.join("\n", lines), report.verdict());
  }

  private static void append(
      List<StringBuilder> lines,
      String layout,
      String title,
      List<Finish> results,
      Function<Finish, String> cell) {
    List<String> cells = Stream.concat(Stream.of(title), results.stream().map(cell)).toList();
    String padded = layout.formatted(cells.stream().mapToInt(String::length).max().orElseThrow());
    for (int i = 0; i < cells.size(); i++) {
      lines.get(i).append(padded.formatted(cells.get(i)));
    }
  }
}
