package dev.dibs.internal.stock;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.dibs.internal.JsonWritten;
import dev.dibs.internal.notes.Note;
import dev.dibs.internal.supply.OrderStep;
import java.io.IOException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One line of an item's history: what happened, and how far it moved each total. */
@JsonFormat(shape = JsonFormat.Shape.ARRAY)
public record Movement(
    Type type,
    @Nullable String orderId,
    long onHand,
    long held,
    long committed,
    long sold,
    @Nullable String reason)
    implements JsonWritten {

  /** What moved the stock. */
  public enum Type {
    CREATED,
    UPDATED,
    ADJUSTED,
    COUNTED,
    DELETED,
    PLACED,
    AMENDED,
    CONFIRMED,
    CANCELLED,
    EXPIRED,
    SHIPPED,
    REFUNDED,
    RETURNED;

    private final String id = name().toLowerCase(Locale.ROOT);

    static Type of(OrderStep.Type step) {
      return switch (step) {
        case HOLD, PURCHASE -> PLACED;
        case AMEND -> AMENDED;
        case CONFIRM -> CONFIRMED;
        case CANCEL -> CANCELLED;
        case EXPIRE -> EXPIRED;
        case SHIP -> SHIPPED;
        case REFUND -> REFUNDED;
        case RESTOCK, WRITE_OFF -> RETURNED;
      };
    }

    /** Returns the name in lower case. */
    @JsonValue
    public String id() {
      return id;
    }
  }

  /** The change that a note owes. */
  static Movement of(String orderId, Note note) {
    Type type = note.step() == Note.Step.CONFIRMATION ? Type.CONFIRMED : Type.PLACED;
    long bought = note.bought();
    return new Movement(type, orderId, 0, note.taken() - bought, bought, bought, null);
  }

  /** A change that no order made. */
  static Movement ofShelf(Type type, long onHand, @Nullable String reason) {
    return new Movement(type, null, onHand, 0, 0, 0, reason);
  }

  /** Tells whether it states the shelf or moves it. A sale does neither. */
  boolean touchesShelf() {
    return onHand != 0 || type == Type.CREATED || type == Type.COUNTED;
  }

  /** Returns how far the mark moves: as the shelf does, unless the figure was simply stated. */
  public long mark() {
    return type == Type.CREATED || type == Type.COUNTED || type == Type.DELETED ? 0 : onHand;
  }

  @Override
  public void write(JsonGenerator json) throws IOException {
    json.writeStartArray();
    json.writeString(type.id());
    json.writeString(orderId);
    json.writeNumber(onHand);
    json.writeNumber(held);
    json.writeNumber(committed);
    json.writeNumber(sold);
    json.writeString(reason);
    json.writeEndArray();
  }
}
