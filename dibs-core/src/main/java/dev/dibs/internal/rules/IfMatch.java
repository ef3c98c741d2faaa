package dev.dibs.internal.rules;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.dibs.Code;
import dev.dibs.internal.input.Check;
import dev.dibs.internal.input.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a write asks of its subject's tag, by the rules of RFC 9110, section 13.1. Tags are in
 * quotes, and an empty list asks nothing.
 *
 * @param anyOf the subject must have one of these
 * @param noneOf it must have none of these
 */
public record IfMatch(List<String> anyOf, List<String> noneOf) {
  public static final IfMatch NONE = new IfMatch(List.of(), List.of());

  private static final String ANY = "\"*\"";
  private static final String WEAK = "W/";
  private static final int MOST_TAGS = 100;
  private static final Pattern TAG =
      Pattern.compile("[ \t,]*+((?:W/)?\"[^\"]*+\"|[^\", \t]++)[ \t]*+(?:,[ \t,]*+|\\z)");

  /** Takes lists of tags, each with or without its quotes; {@code *} is whatever exists. */
  public static IfMatch of(@Nullable String ifMatch, @Nullable String ifNoneMatch) {
    return ifMatch == null && ifNoneMatch == null
        ? NONE
        : new IfMatch(parse("ifMatch", ifMatch), parse("ifNoneMatch", ifNoneMatch));
  }

  private static List<String> parse(String field, @Nullable String list) {
    if (list == null) {
      return List.of();
    }
    List<String> tags = new ArrayList<>();
    Matcher next = TAG.matcher(list);
    do {
      if (!next.lookingAt() || tags.size() == MOST_TAGS) {
        throw Refusal.invalid(field, "must be * or 1 to " + MOST_TAGS + " tags between commas");
      }
      String tag = Check.name(field, next.group(1));
      tags.add(tag.endsWith("\"") ? tag : '"' + tag + '"');
    } while (next.region(next.end(), list.length()).regionStart() < list.length());
    if (tags.size() > 1 && tags.contains(ANY)) {
      throw Refusal.invalid(field, "must not have * among other tags");
    }
    return List.copyOf(tags);
  }

  /** Returns its part in a fingerprint. Format 1 took {@code noneOf} too, and left it out. */
  @JsonValue
  public @Nullable String meaning() {
    return anyOf.isEmpty() ? null : String.join(", ", anyOf);
  }

  /** Tells whether the caller asked anything of the tag. */
  public boolean present() {
    return !anyOf.isEmpty() || !noneOf.isEmpty();
  }

  /** Tells whether the caller named the versions that the subject may have. */
  public boolean given() {
    return !anyOf.isEmpty() && !anyOf.contains(ANY);
  }

  /** Tells whether either list has this tag. */
  public boolean names(String tag) {
    return anyOf.contains(tag) || excludes(tag);
  }

  /** Tells whether the caller wants nothing done while the subject has this tag. */
  public boolean rulesOut(String tag) {
    return noneOf.contains(ANY) || excludes(tag);
  }

  /** Only this side compares weakly. */
  private boolean excludes(String tag) {
    return !noneOf.isEmpty() && (noneOf.contains(tag) || noneOf.contains(WEAK + tag));
  }

  /** Refuses unless the tag will do; {@code current} is null when the subject does not exist. */
  public void require(@Nullable String current) {
    if (!anyOf.isEmpty() && (current == null || (given() && !anyOf.contains(current)))) {
      throw new Refusal(
          Code.VERSION_CONFLICT,
          "the tag "
              + meaning()
              + " is out of date"
              + (current == null ? "" : ": it is now " + current));
    }
    if (current != null && rulesOut(current)) {
      throw new Refusal(
          Code.VERSION_CONFLICT, "it exists with the tag " + current + ", which was ruled out");
    }
  }
}
