package dev.dibs.server.csv;

import dev.dibs.internal.input.Check;
import dev.dibs.internal.input.Limits;
import dev.dibs.internal.input.Refusal;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;

/** The query of an import. */
record ImportRequest(boolean dryRun, Mode mode, Charset encoding) {
  private static final List<String> NAMES =
      List.of("dryRun", "asOf", "add", "again", "delivery", "overwrite", "encoding");

  static ImportRequest of(Map<String, String> query) {
    for (String name : query.keySet()) {
      if (!NAMES.contains(name)) {
        throw Refusal.invalid(Cells.quote(name), "is not a known parameter; there are " + NAMES);
      }
    }
    return new ImportRequest(flag(query, "dryRun"), mode(query), encoding(query));
  }

  private static Mode mode(Map<String, String> query) {
    String asOf = query.get("asOf");
    boolean add = flag(query, "add");
    boolean again = flag(query, "again");
    boolean overwrite = flag(query, "overwrite");
    if ((add && overwrite) || (asOf != null && (add || overwrite))) {
      throw Refusal.invalid("asOf, add and overwrite", "exclude each other: give one");
    }
    String delivery = query.get("delivery");
    if ((again || delivery != null) && !add) {
      throw Refusal.invalid(again ? "again" : "delivery", "goes only with add");
    }
    if (delivery != null) {
      return new Mode.Add(
          Check.range("delivery", Cells.whole("delivery", delivery), 1, Limits.TOTAL));
    }
    if (asOf != null) {
      return new Mode.AsOf(Cells.time("asOf", asOf));
    }
    return add
        ? new Mode.Add(again ? null : 1L)
        : overwrite ? new Mode.Overwrite() : new Mode.AtMark();
  }

  private static boolean flag(Map<String, String> query, String name) {
    return Cells.flag(name, query.getOrDefault(name, "false"));
  }

  private static Charset encoding(Map<String, String> query) {
    String name = query.getOrDefault("encoding", "UTF-8");
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw Refusal.invalid("encoding", Cells.quote(name) + " is not one that Java knows");
    }
  }
}
