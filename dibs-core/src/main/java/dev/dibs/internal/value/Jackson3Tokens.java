package dev.dibs.internal.value;

import static dev.dibs.InvalidValueException.invalid;

import com.fasterxml.jackson.databind.util.TokenBuffer;
import dev.dibs.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;

/** Carries the tokens that {@link ValueJson} reads and writes to and from Jackson 3. */
final class Jackson3Tokens {
  private Jackson3Tokens() {}

  static void write(Value value, JsonGenerator to) {
    try (var tokens = new TokenBuffer(Mapping.MAPPER, false)) {
      ValueJson.write(value, tokens);
      var from = tokens.asParser();
      while (from.nextToken() != null) {
        switch (from.currentToken()) {
          case START_OBJECT -> to.writeStartObject();
          case END_OBJECT -> to.writeEndObject();
          case START_ARRAY -> to.writeStartArray();
          case END_ARRAY -> to.writeEndArray();
          case FIELD_NAME -> to.writeName(from.currentName());
          case VALUE_STRING -> to.writeString(from.getText());
          case VALUE_NUMBER_FLOAT -> to.writeNumber(from.getDecimalValue());
          case VALUE_NUMBER_INT -> writeWhole(from.getNumberValue(), to);
          case VALUE_TRUE, VALUE_FALSE -> to.writeBoolean(from.getBooleanValue());
          case VALUE_EMBEDDED_OBJECT -> to.writeBinary(from.getBinaryValue());
          default -> to.writeNull();
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void writeWhole(Number number, JsonGenerator to) {
    if (number instanceof BigInteger large) {
      to.writeNumber(large);
    } else {
      to.writeNumber(number.longValue());
    }
  }

  /** Reads the value that starts at the current token. */
  static Value read(JsonParser from) {
    try (var to = new TokenBuffer(Mapping.MAPPER, false)) {
      do {
        switch (from.currentToken()) {
          case START_OBJECT -> to.writeStartObject();
          case END_OBJECT -> to.writeEndObject();
          case START_ARRAY -> to.writeStartArray();
          case END_ARRAY -> to.writeEndArray();
          case PROPERTY_NAME -> to.writeFieldName(from.currentName());
          case VALUE_STRING -> to.writeString(from.getString());
          case VALUE_NUMBER_FLOAT -> to.writeNumber(from.getString());
          case VALUE_NUMBER_INT -> to.writeNumber(from.getBigIntegerValue());
          case VALUE_TRUE, VALUE_FALSE -> to.writeBoolean(from.getBooleanValue());
          case VALUE_EMBEDDED_OBJECT -> to.writeBinary(from.getBinaryValue());
          default -> to.writeNull();
        }
      } while (!to.getOutputContext().inRoot() && from.nextToken() != null);
      return ValueJson.read(to.asParserOnFirstToken(), 0);
    } catch (IOException e) {
      throw invalid(String.valueOf(e.getMessage()));
    }
  }
}
