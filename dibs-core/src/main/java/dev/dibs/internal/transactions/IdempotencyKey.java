package dev.dibs.internal.transactions;

import dev.dibs.internal.input.Check;
import dev.dibs.internal.input.Refusal;
import dev.dibs.store.Key;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where the receipt of an idempotency key is. A key in double quotes, as a structured header has it
 * (RFC 8941), is the same key as the text between them.
 *
 * @param quoted where format 1, which kept the quotes, has the receipt of such a key
 */
record IdempotencyKey(Key key, @Nullable Key quoted) {
  static final String FIELD = "idempotencyKey";

  private static final Pattern QUOTED = Pattern.compile("\"((?:[^\"\\\\]|\\\\[\"\\\\])*+)\"");
  private static final Pattern ESCAPE = Pattern.compile("\\\\(.)");

  static IdempotencyKey of(String text) {
    Key bare = text.startsWith("\"") ? unquoted(text) : null;
    return bare == null
        ? new IdempotencyKey(Key.of(Receipt.KIND, Check.name(FIELD, text)), null)
        : new IdempotencyKey(bare, ifValid(text));
  }

  private static @Nullable Key unquoted(String text) {
    Matcher quoted = QUOTED.matcher(text);
    if (!quoted.matches()) {
      return null;
    }
    String inner = ESCAPE.matcher(quoted.group(1)).replaceAll("$1");
    // Quotes within quotes stay, or the receipt would be taken for another key's of format 1.
    return QUOTED.matcher(inner).matches() ? null : ifValid(inner);
  }

  private static @Nullable Key ifValid(String name) {
    try {
      return Key.of(Receipt.KIND, Check.name(FIELD, name));
    } catch (Refusal invalid) {
      return null;
    }
  }
}
