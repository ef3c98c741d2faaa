package dev.dibs.internal.rules;

/**
 * The text of tags. A store that was put back to an earlier state counts through the same versions
 * again, so a tag also has the {@link Txn#writer} of its version. Format 1 recorded none, which is
 * 0 here, and its tags stay as they were.
 */
public final class Tags {
  private Tags() {}

  /** Returns the tag of a version of something that is never deleted. */
  public static String of(long version, int writer) {
    return writer == 0
        ? "\"" + version + "\""
        : "\"" + version + "." + Integer.toHexString(writer) + "\"";
  }

  /** Returns the tag of a version of something that can be deleted and created again. */
  public static String of(long incarnation, long version, int writer) {
    return "\"" + Long.toHexString(incarnation) + "-" + of(version, writer).substring(1);
  }
}
