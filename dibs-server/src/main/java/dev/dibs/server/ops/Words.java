package dev.dibs.server.ops;

import dev.dibs.Backup;

/** The phrases that the commands share. */
public final class Words {
  private Words() {}

  /** Returns such as {@code 1 row} or {@code 2 rows}. */
  public static String count(long number, String noun) {
    return number + " " + (number == 1 ? noun : noun.replaceFirst("y$", "ie") + "s");
  }

  static String describe(Backup backup) {
    return "%s and %s as of %s"
        .formatted(
            count(backup.entries(), "entry"), count(backup.events(), "event"), backup.takenAt());
  }
}
