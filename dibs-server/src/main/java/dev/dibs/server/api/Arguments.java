package dev.dibs.server.api;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import dev.dibs.Calls;
import dev.dibs.Paging;
import dev.dibs.internal.input.Check;
import dev.dibs.internal.input.Limits;
import dev.dibs.internal.input.Refusal;
import dev.dibs.server.http.Problem;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The fields of one request or action, wherever they came from: path, query, header or body. */
final class Arguments {
  private static final long ANY = -1;
  private static final int QUOTED_CHARS = 100;

  /** In the order of the fields' bits, so that a field's place is a count of the bits below it. */
  private @Nullable Object[] values = new Object[4];

  private long present;
  private @Nullable Refusal fault;

  /** Reads an action. Its refusal is kept for later, because in a batch it falls alone. */
  static Arguments readAction(JsonParser json) throws IOException {
    JsonStreamContext here = json.getParsingContext();
    JsonStreamContext list = json.currentToken().isStructStart() ? here.getParent() : here;
    boolean object = json.isExpectedStartObjectToken();
    Arguments action = new Arguments();
    try {
      action.read(json, ANY & ~Field.ACTIONS.bit);
    } catch (Refusal refusal) {
      action.fault = object ? refusal : Type.within("action", refusal);
      while (json.getParsingContext() != list) {
        json.nextToken();
      }
    }
    return action;
  }

  /** Reads the object at the parser's current token, which may have the {@code allowed} fields. */
  void read(JsonParser json, long allowed) throws IOException {
    Type.expect(json.currentToken() == JsonToken.START_OBJECT, "a JSON object");
    for (String name; (name = json.nextFieldName()) != null; ) {
      Field<?> field = known(name, allowed);
      Object value;
      try {
        value = json.nextToken() == JsonToken.VALUE_NULL ? null : field.type.reader().read(json);
      } catch (Refusal refusal) {
        throw Type.within(name, refusal);
      }
      put(field, value);
    }
  }

  /** Takes a field from a path, a query or a header. */
  void putText(Field<?> field, @Nullable String text) {
    if (text == null) {
      return;
    }
    try {
      put(field, Type.WHOLE.equals(field.type) ? Long.valueOf(text) : text);
    } catch (NumberFormatException e) {
      throw Refusal.invalid(field.name, "must be a whole number");
    }
  }

  private void put(Field<?> field, @Nullable Object value) {
    if (has(field)) {
      throw Refusal.invalid(field.name, "is given twice");
    }
    int count = Long.bitCount(present);
    if (count == values.length) {
      values = Arrays.copyOf(values, 2 * count);
    }
    int place = place(field);
    System.arraycopy(values, place, values, place + 1, count - place);
    values[place] = value;
    present |= field.bit;
  }

  private int place(Field<?> field) {
    return Long.bitCount(present & (field.bit - 1));
  }

  /** Returns the field of this name, and refuses unless it is one of the {@code allowed}. */
  static Field<?> known(String name, long allowed) {
    Field<?> field = Field.named(name);
    if (field == null || (field.bit & allowed) == 0) {
      throw unknown(name, allowed);
    }
    return field;
  }

  private static Refusal unknown(String name, long allowed) {
    String known =
        Field.in(allowed).stream().map(field -> field.name).collect(Collectors.joining(", "));
    String hint = allowed == 0 ? "; none is taken here" : allowed > 0 ? "; there are " + known : "";
    return Refusal.invalid(quote(name), Problem.UNKNOWN_FIELD + hint);
  }

  /** Shortens a caller's text for a message. */
  static String quote(String text) {
    return text.isEmpty() ? "\"\"" : text.substring(0, Math.min(text.length(), QUOTED_CHARS));
  }

  /** Refuses an action that could not be read. */
  void requireReadable() {
    if (fault != null) {
      throw fault;
    }
  }

  /** Refuses unless every field is one of the {@code allowed}. */
  void requireOnly(long allowed) {
    if ((present & ~allowed) != 0) {
      throw unknown(Field.in(present & ~allowed).get(0).name, allowed);
    }
  }

  /** Tells whether the field was sent, even as null. */
  boolean has(Field<?> field) {
    return (present & field.bit) != 0;
  }

  @SuppressWarnings("unchecked") // The field's own type has read the value.
  <T> @Nullable T find(Field<T> field) {
    return has(field) ? (T) values[place(field)] : null;
  }

  <T> T get(Field<T> field) {
    T value = find(field);
    if (value == null) {
      throw Refusal.invalid(field.name, "is required");
    }
    return value;
  }

  boolean isSet(Field<Boolean> flag) {
    return Boolean.TRUE.equals(find(flag));
  }

  Paging paging() {
    Long limit = find(Field.LIMIT);
    Paging first =
        limit == null
            ? Paging.first()
            : Paging.first((int) Check.range("limit", limit, 1, Limits.PAGE));
    return first.after(find(Field.AFTER));
  }

  /** Puts the idempotency key and the tags on a group of calls. */
  <C extends Calls<C>> C on(C calls) {
    return has(Field.IDEMPOTENCY_KEY) || has(Field.IF_MATCH) || has(Field.IF_NONE_MATCH)
        ? calls
            .idempotencyKey(find(Field.IDEMPOTENCY_KEY))
            .ifMatch(find(Field.IF_MATCH))
            .ifNoneMatch(find(Field.IF_NONE_MATCH))
        : calls;
  }
}
