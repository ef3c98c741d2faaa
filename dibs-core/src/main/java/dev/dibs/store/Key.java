package dev.dibs.store;

import org.jspecify.annotations.Nullable;

/**
 * The address of an entry. Keys sort as the UTF-8 bytes of their {@link #text()}.
 *
 * @param path one name, or several joined by {@link #SEPARATOR}
 */
public record Key(Kind kind, String path) implements Comparable<Key> {

  /** Joins names. No name holds a control character, and it sorts before all that they do hold. */
  public static final char SEPARATOR = '\u001f';

  /** The key of the thing with this name. */
  public static Key of(Kind kind, String name) {
    return new Key(kind, name);
  }

  /** The key of a part of the thing with this name. */
  public static Key of(Kind kind, String name, String part) {
    return new Key(kind, name + SEPARATOR + part);
  }

  /** Returns the key as stores keep it: the kind's letter, then the path. */
  public String text() {
    return kind.code() + path;
  }

  /** Returns the first name of the path. */
  public String name() {
    int end = path.indexOf(SEPARATOR);
    return end < 0 ? path : path.substring(0, end);
  }

  /** Returns what follows the first name, or nothing. */
  public String part() {
    int end = path.indexOf(SEPARATOR);
    return end < 0 ? "" : path.substring(end + 1);
  }

  @Override
  public int compareTo(Key other) {
    if (kind != other.kind) {
      return kind.code() - other.kind.code();
    }
    int shared = Math.min(path.length(), other.path.length());
    for (int i = 0; i < shared; i++) {
      if (path.charAt(i) != other.path.charAt(i)) {
        // By code point: UTF-16 puts surrogates before characters that UTF-8 puts first.
        return path.codePointAt(i) - other.path.codePointAt(i);
      }
    }
    return path.length() - other.path.length();
  }

  // The generated one would differ between runs, and a simulation must not.
  @Override
  public int hashCode() {
    return path.hashCode() * 31 + kind.code();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Key key && kind == key.kind && path.equals(key.path);
  }

  @Override
  public String toString() {
    return kind.name() + " '" + path.replace(SEPARATOR, '/') + "'";
  }
}
