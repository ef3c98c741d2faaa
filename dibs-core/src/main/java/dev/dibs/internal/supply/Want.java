package dev.dibs.internal.supply;

import dev.dibs.internal.rules.Keys;
import dev.dibs.store.Key;
import java.util.List;

/** What a request asks of one thing. */
public interface Want {

  /** Returns the kind of thing. */
  Supply supply();

  /** Returns the key of the thing's {@link Offer}. */
  Key key();

  /** Returns how many units it asks for. */
  long quantity();

  /** Returns what tells it from the other lines of an order. Wants with one id are summed. */
  default Key id() {
    return key();
  }

  /** Returns how much of the thing it takes up, by which an exchange tells a net increase. */
  default long amount() {
    return quantity();
  }

  /** Returns the want as so many lines into a field, for a supply that may have to blame it. */
  default Want writtenAt(String field, int index) {
    return this;
  }

  /** Returns the same want for another number of units. */
  Want withQuantity(long quantity);

  /** Returns the same want for the units that a line on a bundle takes of it. */
  default Want asPartOf(Want whole, long units) {
    return withQuantity(units);
  }

  /** Returns the sum of wants with one id, of which this is the first, or refuses. */
  default Want sum(List<Want> all) {
    return withQuantity(all.stream().mapToLong(Want::quantity).sum());
  }

  /** Tells whether a want with the same id asks for nothing beyond this one. */
  default boolean covers(Want part) {
    return part.quantity() <= quantity();
  }

  /** Returns this want with all that it leaves open chosen from one that covers it. */
  default Want within(Want whole) {
    return this;
  }

  /** Returns what is left of this want without a part that it covers. */
  default Want without(Want part) {
    return withQuantity(quantity() - part.quantity());
  }

  /** Returns this want as an addition to one with the same id, on whose terms it falls back. */
  default Want joining(Want kept) {
    return this;
  }

  /** Refuses if it leaves open which units are given back, and that matters. */
  default void requireSpecific() {}

  /** Refuses if it says where units are to come from, in a step that chooses none. */
  default void requireUnrouted() {}

  /** Returns what a message should add to the quantity. */
  default String listing() {
    return "";
  }

  /** Returns how many units count against an order's limit on units with names. */
  default long unitsWithNames() {
    return 0;
  }

  /** Tells whether, before it is summed, it counts against an order's limit on lines. */
  default boolean countsAsLine() {
    return true;
  }

  /** Tells whether taking it can rest on rough totals. It is only a hint. */
  default boolean commutes() {
    return true;
  }

  /** Tells whether taking it rewrites entries that rivals take from too. It is only a hint. */
  default boolean clashes() {
    return false;
  }

  /** Names what taking it will need. */
  default void load(Keys keys) {
    keys.need(key());
  }

  /** Returns its part in a fingerprint, which must never change for what a release accepted. */
  List<?> meaning();

  /** Returns about how many bytes of input it holds. */
  default int weight() {
    return 20 + key().path().length();
  }
}
