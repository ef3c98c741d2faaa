package dev.dibs.internal.requests;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonSerializable;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import dev.dibs.internal.Json;
import dev.dibs.internal.JsonWritten;
import dev.dibs.internal.input.Limits;
import dev.dibs.internal.input.Refusal;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Calls as the actions of a transaction or a batch: an object with {@code op} and the fields. */
public final class ActionJson {
  private static final String ACTIONS = "actions";

  private final Map<String, Operation> operations = new HashMap<>();
  private final Field<List<Call<?>>> parts =
      new Field<>(ACTIONS, inTransaction(), true, Operation.COMMON.size());
  private final Fields ofTransaction =
      new Fields(Stream.concat(Operation.COMMON.stream(), Stream.of(parts)).toList());

  /** Reads those of the operations that are actions. */
  public ActionJson(List<Operation> all) {
    all.stream().filter(Operation::isAction).forEach(one -> operations.put(one.name(), one));
  }

  /** Returns the type of a transaction's actions. */
  public Type<List<Call<?>>> inTransaction() {
    return Type.<Call<?>>of(Type.reference("Action"), json -> read(json, false))
        .list(Limits.BATCH_ACTIONS);
  }

  /** Returns the type of a batch's actions, which may be transactions. */
  public Type<List<Call<?>>> inBatch() {
    return Type.<Call<?>>of(Type.reference("BatchAction"), json -> read(json, true))
        .list(Limits.BATCH_ACTIONS);
  }

  /** Reads an action. Its refusal is kept for later, because in a batch it falls alone. */
  private Call<?> read(JsonParser json, boolean transactions) throws IOException {
    JsonStreamContext here = json.getParsingContext();
    JsonStreamContext list = json.currentToken().isStructStart() ? here.getParent() : here;
    try {
      if (!json.isExpectedStartObjectToken()) {
        throw Refusal.invalid("action", "must be a JSON object");
      }
      return readObject(json, transactions);
    } catch (Refusal refusal) {
      while (json.getParsingContext() != list) {
        json.nextToken();
      }
      return Call.refused(refusal.reason());
    }
  }

  private Call<?> readObject(JsonParser json, boolean transactions) throws IOException {
    TokenBuffer early = skipToName(json);
    if (json.currentToken() == JsonToken.END_OBJECT || json.nextToken() == JsonToken.VALUE_NULL) {
      throw Refusal.invalid("op", "is required");
    }
    if (json.currentToken() != JsonToken.VALUE_STRING) {
      throw Refusal.invalid("op", "must be a string");
    }
    String name = json.getText();
    Operation operation = operations.get(name);
    if (operation == null && !(transactions && name.equals(TransactionRequest.NAME))) {
      throw Refusal.invalid("op", "is not a known operation: " + Type.quote(name));
    }
    Arguments in = operation == null ? new Arguments(parts.slot() + 1) : operation.blank();
    Fields allowed = operation == null ? ofTransaction : operation.actionFields();
    in.put(Operation.NAME, name);
    if (early != null) {
      try (JsonParser again = early.asParser()) {
        again.nextToken();
        in.read(again, allowed);
      }
    }
    in.readRest(json, allowed);
    return operation == null
        ? transaction(in.get(parts), Operation.options(in))
        : operation.call(in);
  }

  /** Returns the fields ahead of {@code op}, whose types are not known yet, or null for none. */
  private static @Nullable TokenBuffer skipToName(JsonParser json) throws IOException {
    String op = Operation.NAME.name();
    String field = json.nextFieldName();
    if (op.equals(field)) {
      return null;
    }
    TokenBuffer early = new TokenBuffer(json);
    early.writeStartObject();
    for (; field != null && !field.equals(op); field = json.nextFieldName()) {
      early.copyCurrentStructure(json);
    }
    early.writeEndObject();
    return early;
  }

  /** Returns the transaction of actions that came as JSON. */
  public static Call<TransactionRequest.Results> transaction(
      List<Call<?>> actions, Options options) {
    return Call.of(new TransactionRequest<>(actions, TransactionRequest.Results::new), options);
  }

  /** Writes a call that has no {@link Call#fault}. */
  public static byte[] write(Call<?> call) {
    return Json.bytes(new Written(call));
  }

  private record Written(Call<?> call) implements JsonSerializable {
    @Override
    public void serialize(JsonGenerator json, SerializerProvider serializers) throws IOException {
      json.writeStartObject();

      Request<?> request = Objects.requireNonNull(call.request());
      if (request instanceof TransactionRequest<?> transaction) {
        writeHead(TransactionRequest.NAME, json);
        serializers.defaultSerializeField(
            ACTIONS, transaction.actions().stream().map(Written::new).toList(), json);
      } else {
        Operation operation = Operation.of(request.getClass());
        writeHead(operation.name(), json);
        operation.encode(request).write(operation.slots(), json, serializers);
      }
      json.writeEndObject();
    }

    private void writeHead(String name, JsonGenerator json) throws IOException {
      json.writeStringField(Operation.NAME.name(), name);
      JsonWritten.optional(json, Operation.KEY.name(), call.options().idempotencyKey());
      JsonWritten.optional(json, Operation.IF_MATCH.name(), call.options().ifMatch());
      JsonWritten.optional(json, Operation.IF_NONE_MATCH.name(), call.options().ifNoneMatch());
    }

    @Override
    public void serializeWithType(
        JsonGenerator json, SerializerProvider serializers, TypeSerializer unused)
        throws IOException {
      serialize(json, serializers);
    }
  }
}
