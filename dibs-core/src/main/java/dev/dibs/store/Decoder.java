package dev.dibs.store;

/** Reads the JSON of a stored value. */
public interface Decoder {

  /** For a value in the format of this release. */
  Decoder CURRENT = (key, json, offset, length) -> key.kind().decode(json, offset, length);

  /** Returns the value of the entry at a key. */
  Entity decode(Key key, byte[] json, int offset, int length);
}
