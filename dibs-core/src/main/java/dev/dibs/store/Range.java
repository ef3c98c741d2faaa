package dev.dibs.store;

import org.jspecify.annotations.Nullable;

/** Entries of one kind, in an order, from a point on. */
public sealed interface Range {

  /** Returns the kind of the entries. */
  Kind kind();

  /** Tells whether an entry belongs to the range. */
  boolean contains(Key key, Entity value);

  /**
   * Entries whose path starts with {@code prefix}, in key order or its reverse.
   *
   * @param after where the last page ended, in the direction of reading
   */
  record Prefixed(Kind kind, String prefix, @Nullable Key after, boolean descending)
      implements Range {

    /** All entries of a kind. */
    public static Prefixed all(Kind kind) {
      return new Prefixed(kind, "", null, false);
    }

    /** The parts of the thing with this name. */
    public static Prefixed under(Kind kind, String name) {
      return new Prefixed(kind, name + Key.SEPARATOR, null, false);
    }

    @Override
    public Prefixed from(@Nullable Key key) {
      return new Prefixed(kind, prefix, key, descending);
    }

    @Override
    public boolean contains(Key key, Entity value) {
      return key.kind() == kind
          && key.path().startsWith(prefix)
          && (after == null || (descending ? after.compareTo(key) : key.compareTo(after)) > 0);
    }
  }

  /**
   * Entries with this {@link Entity#tag}, in key order.
   *
   * @param skipLocked whether to pass over those that other transactions sit on. A {@link Session}
   *     then locks those that it returns
   */
  record Tagged(Kind kind, String tag, @Nullable Key after, boolean skipLocked) implements Range {
    /** All of them, whoever sits on them. */
    public Tagged(Kind kind, String tag, @Nullable Key after) {
      this(kind, tag, after, false);
    }

    @Override
    public Tagged from(@Nullable Key key) {
      return new Tagged(kind, tag, key, skipLocked);
    }

    @Override
    public boolean contains(Key key, Entity value) {
      return key.kind() == kind
          && tag.equals(value.tag(key))
          && (after == null || key.compareTo(after) > 0);
    }
  }

  /**
   * Entries that are {@link Entity#due} by {@code until}, by due time and then by key, starting
   * after the entry {@code after} that was due at {@code afterDue}.
   */
  record Due(Kind kind, long until, long afterDue, @Nullable Key after) implements Range {

    /** All that is due by a time. */
    public static Due by(Kind kind, long until) {
      return new Due(kind, until, 0, null);
    }

    @Override
    public Due from(@Nullable Key key) {
      return new Due(kind, until, afterDue, key);
    }

    @Override
    public Due following(Entry last) {
      return new Due(kind, until, last.value().due(), last.key());
    }

    @Override
    public boolean contains(Key key, Entity value) {
      long due = value.due();
      return key.kind() == kind
          && due != Entity.NEVER
          && due <= until
          && (after == null || due > afterDue || (due == afterDue && key.compareTo(after) > 0));
    }
  }

  /** Returns the key that the range starts after, if any. */
  @Nullable Key after();

  /** Returns the same range, starting after another key. */
  Range from(@Nullable Key key);

  /** Returns the rest of the range after one of its entries. */
  default Range following(Entry last) {
    return from(last.key());
  }
}
