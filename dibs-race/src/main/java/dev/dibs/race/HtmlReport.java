package dev.dibs.race;

import com.github.mustachejava.DefaultMustacheFactory;
import dev.dibs.race.Report.Finish;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The results as one page with charts, which needs no script and no other file. */
final class HtmlReport {
  private HtmlReport() {}

  static String render(Report report) {
    List<Finish> results = report.results();
    Map<String, Object> page =
        Map.of(
            "sale", report.describeSale(),
            "verdict", report.verdict(),
            "charts",
                List.of(
                    chart("Checkouts a second", "More is better.", Column.RATE, results),
                    chart("Units oversold", "Sold, but never in stock.", Column.OVERSOLD, results),
                    chart("Median latency, ms", "Less is better.", Column.P50, results),
                    chart("99th percentile latency, ms", "Less is better.", Column.P99, results)),
            "titles", Arrays.stream(Column.values()).map(column -> column.title).toList(),
            "rows", results.stream().map(HtmlReport::row).toList());
    return new DefaultMustacheFactory()
        .compile("dev/dibs/race/report.html")
        .execute(new StringWriter(), page)
        .toString();
  }

  private static Map<String, Object> chart(
      String title, String note, Column column, List<Finish> results) {
    double longest = results.stream().mapToDouble(column::value).max().orElseThrow();
    List<Map<String, String>> bars =
        results.stream()
            .map(
                finish ->
                    Map.of(
                        "name", finish.name(),
                        "kind", finish.kind().name().toLowerCase(Locale.ROOT),
                        "text", column.text(finish),
                        "share", share(column.value(finish), longest)))
            .toList();
    return Map.of("title", title, "note", note, "bars", bars);
  }

  /** Anything above zero stays visible. */
  private static String share(double value, double longest) {
    return String.format(Locale.ROOT, "%.4f", value == 0 ? 0 : Math.max(0.008, value / longest));
  }

  private static Map<String, Object> row(Finish finish) {
    return Map.of(
        "name", finish.name(),
        "cells", Arrays.stream(Column.values()).map(column -> column.text(finish)).toList());
  }
}
