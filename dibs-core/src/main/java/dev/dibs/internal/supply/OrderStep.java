package dev.dibs.internal.supply;

import dev.dibs.Event;
import dev.dibs.Line;
import dev.dibs.Reason;
import dev.dibs.internal.JsonWritten;
import dev.dibs.internal.notes.Note;
import dev.dibs.internal.rules.Txn;
import dev.dibs.store.Key;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One step in an order's life, as a supply sees it. */
public interface OrderStep {

  /** What happens to the order. */
  enum Type {
    HOLD("placed"),
    PURCHASE("placed"),
    AMEND("amended"),
    CONFIRM("confirmed"),
    CANCEL("cancelled"),
    EXPIRE("expired"),
    /** An amendment of units that are bought and not yet shipped. */
    EXCHANGE("exchanged"),
    SHIP("shipped"),
    /** A shipment is undone: its units are on the shelf again, and still the order's. */
    UNSHIP("unshipped"),
    REFUND("refunded"),
    /** A return whose units go back on sale. */
    RESTOCK("returned"),
    /** A return whose units are gone. */
    WRITE_OFF("returned");

    private final String id;

    Type(String id) {
      this.id = id;
    }

    /** Returns the word for it in events and messages. */
    public String id() {
      return id;
    }

    /** Tells whether the units that it takes end up bought rather than held. */
    public boolean buys() {
      return this == PURCHASE || this == CONFIRM || this == EXCHANGE;
    }

    /** Tells whether it applies to units that have shipped. */
    public boolean ofShipped() {
      return this == UNSHIP || returns();
    }

    /** Tells whether the buyer gives shipped units back. */
    public boolean returns() {
      return this == RESTOCK || this == WRITE_OFF;
    }
  }

  /** What a step did to one thing: one of the {@code movements} of the order's event. */
  interface Report extends JsonWritten {
    /** Emits the thing's own events, which follow the order's. */
    default void announce(Txn txn, Event.Cause cause) {}
  }

  /** Returns the state to decide on. */
  Txn txn();

  /** Returns the id of the order. */
  String orderId();

  /** Returns what happens to it. */
  Type type();

  /** Returns the caller's name for the step, such as a parcel's number, for the thing's history. */
  @Nullable String reference();

  /** Returns the location that a shipment leaves from or a return arrives at, if it names one. */
  @Nullable String location();

  /** Refuses unless the order's buyer may take more of a thing with these terms now. */
  void requireOnSale(Key thing, Terms terms);

  /** Says that too few remain. The step is refused once all else has been checked too. */
  void lacks(Reason.Shortage shortage);

  /** Says in the same way that another order has a unit. */
  void lacks(Line.Named unit);

  /** Says in the same way that enough seats remain, but not together. */
  void lacks(Reason.NotAdjacent neighbours);

  /** Tells whether to {@link Txn#reserve} what is taken and leave a note, and move no total. */
  boolean reserves();

  /** Leaves a note that this placing or confirmation owes units to the totals at a key. */
  default void leaveNote(Key totals, long units) {
    leaveNote(totals, units, List.of());
  }

  /** Leaves a note that also says at which places the units are. */
  void leaveNote(Key totals, long units, List<Note.Part> parts);

  /** Adds to the order's event. */
  void report(Report report);
}
