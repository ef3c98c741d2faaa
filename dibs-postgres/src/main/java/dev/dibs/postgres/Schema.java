package dev.dibs.postgres;

import java.nio.charset.StandardCharsets;

/** The schema that holds the store: its name in SQL, and the format that this release writes. */
final class Schema {
  static final int FORMAT = 2;
  private static final int LONGEST_NAME = 63;

  private final String name;
  private final String quoted;

  Schema(String name) {
    if (name.isEmpty()
        || name.getBytes(StandardCharsets.UTF_8).length > LONGEST_NAME
        || name.chars().anyMatch(Character::isISOControl)) {
      throw new IllegalArgumentException("a schema's name must be 1 to 63 bytes of printable text");
    }
    this.name = name;
    this.quoted = '"' + name.replace("\"", "\"\"") + '"';
  }

  /** Returns SQL with this schema in place of each {@code @}. */
  String sql(String template) {
    return template.replace("@", quoted);
  }

  String name() {
    return name;
  }

  @Override
  public String toString() {
    return "the schema " + quoted;
  }
}
