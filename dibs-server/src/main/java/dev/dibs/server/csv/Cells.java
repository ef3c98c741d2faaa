package dev.dibs.server.csv;

import dev.dibs.internal.input.Check;
import dev.dibs.internal.input.Limits;
import dev.dibs.internal.input.Refusal;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads values as people and spreadsheets write them, and refuses what could mean two things. */
final class Cells {
  private static final int QUOTED_CHARS = 60;

  /** What a spreadsheet makes of a long number, dropping its last digits. */
  private static final String ROUNDED = "[0-9](?:[.,][0-9]+)?E\\+[0-9]+";

  private static final Pattern ROUNDED_NUMBER = Pattern.compile(ROUNDED);

  private static final String TOTAL =
      "(?i:(?:grand |sub-?)?totals?|sum|summe|gesamt|totale|totaal|합계|合計|合计) ?:?";

  private static final Pattern TOTAL_LABEL = Pattern.compile(TOTAL);

  /** Text that an export guards with one more apostrophe: a formula, or what would be refused. */
  private static final Pattern GUARDED =
      Pattern.compile("'*(?:[=+\\-@＝＋－＠].*|" + ROUNDED + "|" + TOTAL + ")", Pattern.DOTALL);

  /** How some programs keep a spreadsheet from dropping leading zeros. */
  private static final Pattern TEXT_FORMULA = Pattern.compile("=\"([^\"]+)\"");

  /** Digits, which may be in groups of three, and then a fraction. */
  private static final Pattern NUMBER =
      Pattern.compile(
          "(?<sign>[-+−]?)"
              + "(?<whole>[0-9]+|[1-9][0-9]{0,2}(?<group>[.,'’\\p{Zs}])[0-9]{3}(?:\\k<group>[0-9]{3}){0,5})"
              + "(?:(?<point>[.,])(?<fraction>[0-9]+))?");

  private static final Pattern AMBIGUOUS = Pattern.compile("[-+−]?[1-9][0-9]{0,2}[.,][0-9]{3}");
  private static final Pattern PLAIN = Pattern.compile("-?[0-9０-９]{1,15}");

  /** Being lenient takes the offset with or without its colon and its minutes. */
  private static final DateTimeFormatter TIME =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
          .parseLenient()
          .appendOffset("+HH", "Z")
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private Cells() {}

  /** Removes padding, no-break spaces too. */
  static String trim(String cell) {
    int start = 0;
    int end = cell.length();
    while (start < end && isPadding(cell.charAt(start))) {
      start++;
    }
    while (start < end && isPadding(cell.charAt(end - 1))) {
      end--;
    }
    return cell.substring(start, end);
  }

  private static boolean isPadding(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == 0xfeff || c == 0x200b;
  }

  /** Returns text in a form that no spreadsheet runs, and that {@link #name} reads back. */
  static String guard(String text) {
    return GUARDED.matcher(text).matches() ? "'" + text : text;
  }

  static String sku(String field, String cell) {
    if (TOTAL_LABEL.matcher(cell).matches()) {
      throw bad(field, cell, "looks like a total: remove the row, or put an apostrophe before it");
    }
    return name(field, cell);
  }

  static String name(String field, String cell) {
    if (cell.startsWith("'") && GUARDED.matcher(cell).matches()) {
      return Check.name(field, cell.substring(1));
    }
    if (cell.contains("E+") && ROUNDED_NUMBER.matcher(cell).matches()) {
      throw bad(field, cell, "was rounded by a spreadsheet: format the column as text");
    }
    Matcher formula = TEXT_FORMULA.matcher(cell);
    return Check.name(field, formula.matches() ? formula.group(1) : cell);
  }

  /** Reads a whole number that is not negative. */
  static long amount(String field, String cell) {
    return Check.range(field, whole(field, cell), 0, Limits.TOTAL);
  }

  static long whole(String field, String cell) {
    if (PLAIN.matcher(cell).matches()) {
      return Long.parseLong(cell);
    }
    if (cell.isEmpty()) {
      throw Refusal.invalid(field, "is empty: write 0 for none");
    }
    if (AMBIGUOUS.matcher(cell).matches()) {
      throw bad(field, cell, "is ambiguous: write it without a thousands separator or decimals");
    }
    if (ROUNDED_NUMBER.matcher(cell).matches()) {
      throw bad(field, cell, "may have been rounded by a spreadsheet: write all its digits");
    }
    Matcher number = NUMBER.matcher(cell);
    if (!number.matches()) {
      throw bad(field, cell, "is not a whole number");
    }
    if (number.group("point") != null && !isZeroFraction(number)) {
      throw bad(field, cell, "is not a whole number: " + Check.SMALLER_UNIT);
    }
    try {
      long size = Long.parseLong(number.group("whole").replaceAll("[^0-9]", ""));
      boolean negative = !number.group("sign").isEmpty() && !number.group("sign").equals("+");
      return Check.total(field, negative ? -size : size);
    } catch (NumberFormatException e) {
      throw bad(field, cell, "is too large");
    }
  }

  private static boolean isZeroFraction(Matcher number) {
    return !number.group("point").equals(number.group("group"))
        && number.group("fraction").chars().allMatch(digit -> digit == '0');
  }

  static boolean flag(String field, String cell) {
    return switch (cell.toLowerCase(Locale.ROOT)) {
      case "true", "yes", "y", "1" -> true;
      case "false", "no", "n", "0" -> false;
      default -> throw bad(field, cell, "is neither true nor false");
    };
  }

  static Instant time(String field, String cell) {
    try {
      Instant time = OffsetDateTime.parse(cell.replace(' ', 'T'), TIME).toInstant();
      return Instant.ofEpochMilli(Check.time(field, time));
    } catch (DateTimeParseException e) {
      throw bad(field, cell, "is not a time with its zone, such as 2030-01-31T09:00:00Z");
    }
  }

  private static Refusal bad(String field, String cell, String problem) {
    return Refusal.invalid(field, quote(cell) + " " + problem);
  }

  /** Shows a cell in a message: short, on one line, and harmless to a terminal. */
  static String quote(String cell) {
    String start = cell.length() > QUOTED_CHARS ? cell.substring(0, QUOTED_CHARS) + "…" : cell;
    return "'" + start.replaceAll("[\\p{Cc}\\p{Cs}]", "?") + "'";
  }
}
