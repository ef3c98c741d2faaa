package dev.dibs.store;

/**
 * A kind of entry, as much as a store needs to know of it. Each kind is one object, declared beside
 * its values. Its code and its habit are part of every store's format.
 */
public interface Kind {

  /** How entries come and go, for a store that keeps different habits apart. */
  enum Habit {
    /** Written again and again. */
    REWRITTEN,
    /** Many, under keys that callers make up, and mostly looked up to be found absent. */
    BY_ID,
    /** Pages that are written once, in order, and in the commit that writes their owner. */
    JOURNAL
  }

  /** How much an entry may weigh, for a store that must know before it reads. */
  enum Size {
    /** A few names and numbers. */
    SMALL,
    /** At most a few names for each key of the commit that wrote it. */
    MEDIUM,
    /** As much as the store takes. */
    LARGE
  }

  /** Returns the letter that keys of this kind start with. */
  char code();

  /** Returns what messages call an entry of this kind. */
  String name();

  /** Returns how its entries come and go. */
  Habit habit();

  /** Returns how much its entries may weigh. */
  Size size();

  /**
   * Reads what {@link Entity#encode()} wrote.
   *
   * @throws StoreException for a field that this release does not know, since writing the value
   *     again or backing it up would drop the field
   */
  Entity decode(byte[] json, int offset, int length);

  /** Reads what {@link Entity#encode()} wrote. */
  default Entity decode(byte[] json) {
    return decode(json, 0, json.length);
  }
}
