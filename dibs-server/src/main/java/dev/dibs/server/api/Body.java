package dev.dibs.server.api;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.dibs.Code;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.requests.Arguments;
import dev.dibs.internal.requests.Fields;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.nio.charset.StandardCharsets;

/** Reads a request's body as one JSON object, whatever its Content-Type says. */
final class Body {
  private static final int MOST_LEVELS = 64;
  private static final int MOST_TOKENS = 1_000_000;
  private static final int MOST_DIGITS = 1_000;
  private static final int LONGEST_NAME = 50_000;

  /** About what a token takes on the heap once it has been read. */
  private static final int TOKEN_BYTES = 80;

  private static final JsonFactory JSON =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(MOST_LEVELS)
                  .maxTokenCount(MOST_TOKENS)
                  .maxNumberLength(MOST_DIGITS)
                  .maxNameLength(LONGEST_NAME)
                  .build())
          .build();

  private Body() {}

  /** Returns about how much memory reading a body takes, beyond its text, without reading it. */
  static long heapBytes(byte[] body) {
    long tokens = 0;
    for (byte next : body) {
      if (next == ',' || next == ':' || next == '{' || next == '[') {
        tokens++;
      }
    }
    return Math.min(tokens, MOST_TOKENS) * TOKEN_BYTES;
  }

  /** Adds the body's fields to {@code into}. */
  static void read(byte[] body, Fields allowed, Arguments into) {
    if (!ByteBufUtil.isText(Unpooled.wrappedBuffer(body), StandardCharsets.UTF_8)) {
      throw Refusal.invalid("body", "is not valid UTF-8");
    }
    try (JsonParser json = JSON.createParser(body)) {
      JsonToken first = json.nextToken();
      if (first == null) {
        return;
      }
      if (first != JsonToken.START_OBJECT) {
        throw Refusal.invalid("body", "must be a JSON object");
      }
      into.read(json, allowed);
      if (json.nextToken() != null) {
        throw Refusal.invalid("body", "has more text after its JSON object");
      }
    } catch (StreamConstraintsException e) {
      throw new Refusal(
          Code.TOO_LARGE,
          "the body may have at most %d levels, %d tokens, %d digits a number and %d bytes a name"
              .formatted(MOST_LEVELS, MOST_TOKENS, MOST_DIGITS, LONGEST_NAME));
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      String where =
          at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
      // Jackson follows the cause with advice on its own settings.
      String cause = e.getOriginalMessage().split(": enable | \\(start marker| \\(for ", 2)[0];
      throw Refusal.invalid("body", "is not valid JSON" + where + ": " + cause);
    } catch (IOException e) {
      throw Refusal.invalid("body", "is not valid UTF-8");
    }
  }
}
