package dev.dibs.internal.rules;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.dibs.Code;
import org.jspecify.annotations.Nullable;

/**
 * The tag that a write's subject must still have.
 *
 * @param tag in quotes, or null when the caller gave none
 */
public record IfMatch(@JsonValue @Nullable String tag) {
  public static final IfMatch NONE = new IfMatch(null);

  private static final String ANY = "\"*\"";

  /** Takes a tag with or without its quotes; {@code *} matches whatever exists. */
  public static IfMatch of(@Nullable String tag) {
    if (tag == null) {
      return NONE;
    }
    String checked = Check.name("ifMatch", tag);
    return new IfMatch(checked.startsWith("\"") ? checked : '"' + checked + '"');
  }

  /** Returns the tag of a version of something that is never deleted. */
  public static String etag(long version) {
    return "\"" + version + "\"";
  }

  /** Returns the tag of a version of something that can be deleted and created again. */
  public static String etag(long incarnation, long version) {
    return "\"" + Long.toHexString(incarnation) + "-" + version + "\"";
  }

  /** Tells whether the caller named one version. */
  public boolean given() {
    return tag != null && !tag.equals(ANY);
  }

  /** Tells whether the caller named this version. */
  public boolean matches(String current) {
    return current.equals(tag);
  }

  /** Refuses unless the subject has the tag; {@code current} is null when it does not exist. */
  public void require(@Nullable String current) {
    if (tag != null && (current == null || (given() && !tag.equals(current)))) {
      throw new Refusal(
          Code.VERSION_CONFLICT,
          "the tag " + tag + " is out of date" + (current == null ? "" : ": it is now " + current));
    }
  }
}
