package dev.dibs.simulation.model;

/** A tag that Dibs gave out, for one version in one life of a thing. */
public record Tag(String text, String life, long version) {
  /** The life of things that cannot be deleted. */
  public static final String FOR_EVER = "\"";

  /** Reads a tag, which ends in its version and a number of the commit that wrote it. */
  public static Tag of(String text, long version) {
    return new Tag(text, text.replaceFirst(version + "\\.[0-9a-f]+\"$", ""), version);
  }

  boolean is(String otherLife, long otherVersion) {
    return life.equals(otherLife) && version == otherVersion;
  }
}
