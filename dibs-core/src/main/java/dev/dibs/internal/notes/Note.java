package dev.dibs.internal.notes;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.dibs.internal.Json;
import dev.dibs.internal.kinds.Descriptor;
import dev.dibs.internal.kinds.Duty;
import dev.dibs.internal.kinds.Kinds;
import dev.dibs.store.Entity;
import dev.dibs.store.Key;
import dev.dibs.store.Kind;
import java.time.Duration;
import java.util.List;

/**
 * What one step of an order, made inside a caller's transaction, owes one item or pool.
 *
 * @param salt what it mixes into the tag, which so comes out the same in whatever order notes are
 *     settled, and can be shown beforehand
 * @param parts how the units are shared among the places that the thing is kept at, if it has any
 */
public record Note(
    long at,
    Step step,
    long units,
    int salt,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        List<Part> parts)
    implements Entity {
  public static final Descriptor KIND =
      Descriptor.of('m', "note", Note.class)
          .size(Kind.Size.MEDIUM)
          .duty(Duty.deferred(Duration.ofMillis(250), Notes::settling))
          .build();

  /** So many of the units are at this place. */
  public record Part(String place, long units) {}

  /** The steps that leave notes. */
  public enum Step {
    HOLD,
    PURCHASE,
    CONFIRMATION
  }

  /** Returns the key of a note. An order's placing sorts before its confirmation. */
  public static Key key(Key thing, String orderId, boolean confirmation) {
    return Key.of(KIND, thing.text(), orderId + Key.SEPARATOR + (confirmation ? '2' : '1'));
  }

  /** Returns the key that all notes on a thing are parts of. */
  public static Key parent(Key thing) {
    return Key.of(KIND, thing.text());
  }

  /** Returns the key of the item or pool that the note at a key is about. */
  static Key thingOf(Key note, Kinds kinds) {
    return kinds.key(note.name());
  }

  /** Tells whether the note at a key is about this item or pool. */
  public static boolean isAbout(Key note, Key thing) {
    return note.name().equals(thing.text());
  }

  /** Returns the name of the item or pool that the note at a key is about. */
  public static String nameOfThing(Key note) {
    return note.name().substring(1);
  }

  /** Returns the id of the order that left the note at a key. */
  public static String orderOf(Key note) {
    String part = note.part();
    return part.substring(0, part.indexOf(Key.SEPARATOR));
  }

  /** Returns how many units the step takes off sale, all of which were reserved for it. */
  public long taken() {
    return step == Step.CONFIRMATION ? 0 : units;
  }

  /** Returns how many units the step buys. */
  public long bought() {
    return step == Step.HOLD ? 0 : units;
  }

  @Override
  public int weight() {
    return 100 + parts.stream().mapToInt(part -> 50 + Json.weight(part.place)).sum();
  }

  @Override
  public long due() {
    return at;
  }

  @Override
  public boolean worthCaching() {
    return false;
  }
}
