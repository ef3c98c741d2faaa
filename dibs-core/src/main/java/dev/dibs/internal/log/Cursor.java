package dev.dibs.internal.log;

import dev.dibs.internal.rules.Pages;
import dev.dibs.store.Log;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The next event to read: a commit's position in the log, and an index among its events.
 *
 * @param epoch 0, or a new number for each restore, which gives the events other positions
 * @param commit the last commit that the reader has seen any of, or 0 if the log does not name it
 */
public record Cursor(long epoch, long position, int index, long commit) {
  private static final Pattern FORM =
      Pattern.compile("(?:([0-9a-f]{1,15})-)?([0-9]{1,18})-([0-9]{1,9})(?:_([0-9a-f]{1,16}))?");

  /** Reads what {@link #toString} wrote, or refuses. */
  public static Cursor parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      throw Pages.badCursor();
    }
    long epoch = parts.group(1) == null ? 0 : Long.parseLong(parts.group(1), 16);
    long commit = parts.group(4) == null ? 0 : Long.parseUnsignedLong(parts.group(4), 16);
    return new Cursor(
        epoch, Long.parseLong(parts.group(2)), Integer.parseInt(parts.group(3)), commit);
  }

  /** Tells whether a slice that was read from here continues what the reader has seen. */
  public boolean isContinuedBy(Log.Slice slice) {
    if (index == 0) {
      return commit == slice.beforeFrom();
    }
    if (slice.segments().isEmpty()) {
      return commit == 0 && slice.beforeNext() == 0;
    }
    return commit == slice.segments().get(0).commit();
  }

  @Override
  public String toString() {
    return (epoch == 0 ? "" : Long.toHexString(epoch) + "-")
        + position
        + "-"
        + index
        + (commit == 0 ? "" : "_" + Long.toHexString(commit));
  }
}
