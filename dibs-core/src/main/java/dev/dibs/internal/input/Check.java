package dev.dibs.internal.input;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Checks of input. Each returns the value to use, or refuses and names the field. */
public final class Check {
  /** The advice for a quantity with a fraction. */
  public static final String SMALLER_UNIT =
      "count in a smaller unit, such as grams instead of kilograms";

  private static final Instant LAST_TIME = Instant.parse("9999-12-31T23:59:59.999Z");

  private Check() {}

  /** Returns a name in NFC. */
  public static String name(String field, @Nullable String name) {
    if (name == null || name.isEmpty()) {
      throw Refusal.invalid(field, name == null ? "is required" : "must not be empty");
    }
    // NFC shrinks text by less than this, so longer input need not be read.
    if (name.length() > 4 * Limits.NAME_BYTES) {
      throw tooLong(field);
    }
    String normal = printable(field, name);
    if (normal.length() > Limits.NAME_BYTES / 3
        && normal.getBytes(StandardCharsets.UTF_8).length > Limits.NAME_BYTES) {
      throw tooLong(field);
    }
    if (isSpace(normal.charAt(0)) || isSpace(normal.charAt(normal.length() - 1))) {
      throw Refusal.invalid(field, "must not start or end with white space");
    }
    if (normal.equals(".") || normal.equals("..")) {
      throw Refusal.invalid(field, "must not be '.' or '..'");
    }
    return normal;
  }

  /** Returns a name in NFC, or null for none. */
  public static @Nullable String optionalName(String field, @Nullable String name) {
    return name == null ? null : name(field, name);
  }

  /** Returns the start of a name in NFC. It may be empty. */
  public static String prefix(String field, String prefix) {
    if (prefix.length() > Limits.NAME_BYTES) {
      throw tooLong(field);
    }
    return printable(field, prefix);
  }

  /** Returns free text, which may span lines. */
  public static @Nullable String text(String field, @Nullable String text) {
    if (text != null) {
      if (text.length() > Limits.TEXT_CHARS) {
        throw Refusal.invalid(field, "must be at most " + Limits.TEXT_CHARS + " characters");
      }
      lines(field, text);
    }
    return text;
  }

  /** Refuses text with anything unprintable but line breaks and tabs. */
  public static void lines(String field, String text) {
    printable(field, text.replace('\n', ' ').replace('\r', ' ').replace('\t', ' '));
  }

  /** Returns a whole number from {@code least} to {@code most}. */
  @CanIgnoreReturnValue
  public static long range(String field, long value, long least, long most) {
    if (value < least || value > most) {
      throw Refusal.invalid(field, "must be from " + least + " to " + most + ", not " + value);
    }
    return value;
  }

  /** Returns a total, which may be negative. */
  @CanIgnoreReturnValue
  public static long total(String field, long value) {
    return range(field, value, -Limits.TOTAL, Limits.TOTAL);
  }

  /** Returns a positive duration in milliseconds. */
  public static long millis(String field, Duration duration) {
    if (duration.compareTo(Limits.LONGEST) > 0
        || duration.isNegative()
        || duration.toMillis() < 1) {
      throw Refusal.invalid(field, "must be more than 0 and at most 100 years");
    }
    return duration.toMillis();
  }

  /** Returns a time in epoch milliseconds. */
  public static long time(String field, Instant time) {
    if (time.isBefore(Instant.EPOCH) || time.isAfter(LAST_TIME)) {
      throw Refusal.invalid(field, "must be in the years 1970 to 9999");
    }
    return time.toEpochMilli();
  }

  private static String printable(String field, String text) {
    boolean ascii = true;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c >= ' ' && c < 0x7f) {
        continue;
      }
      ascii = false;
      if (Character.isISOControl(c)) {
        throw Refusal.invalid(field, "must not contain control characters");
      }
      if (Character.isSurrogate(c) && Character.isBmpCodePoint(text.codePointAt(i++))) {
        throw Refusal.invalid(field, "must not contain a lone surrogate");
      }
    }
    return ascii ? text : Normalizer.normalize(text, Normalizer.Form.NFC);
  }

  private static boolean isSpace(char c) {
    // The last three have no width, and Unicode no longer calls them spaces.
    return Character.isSpaceChar(c) || c == 0x180e || c == 0x200b || c == 0xfeff;
  }

  private static Refusal tooLong(String field) {
    return Refusal.invalid(field, "must be at most " + Limits.NAME_BYTES + " bytes of UTF-8");
  }
}
