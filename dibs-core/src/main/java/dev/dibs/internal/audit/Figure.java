package dev.dibs.internal.audit;

/**
 * What a total is, and what it is recomputed from, in the words of an audit's report.
 *
 * @param kind what has the figure, such as "item"
 * @param basis such as "its orders"
 */
public record Figure(String kind, String field, String basis) {

  /** Returns the figure of one subject. */
  public Total of(String subject) {
    return of(subject, "");
  }

  /** Returns the figure of one part of a subject. */
  public Total of(String subject, String part) {
    return new Total(this, subject, part, 0);
  }

  /** Returns the figure of one of the things that have had a name. */
  public Total of(String subject, long incarnation) {
    return new Total(this, subject, "", incarnation);
  }
}
