package dev.dibs.race.load;

/** A named way of selling, which can be set up afresh any number of times. */
public record Entrant(String name, Kind kind, Setup setup) {
  /** What to expect of an entrant. */
  public enum Kind {
    /** A recipe that is known to oversell. */
    BROKEN,
    /** A correct alternative to Dibs. */
    SOUND,
    DIBS
  }

  /** Builds a contender on empty storage. */
  @FunctionalInterface
  public interface Setup {
    /** Stocks the sale, and hands whatever must be closed or removed to {@code cleanup}. */
    Contender open(Sale sale, Cleanup cleanup) throws Exception;
  }

  public Entrant named(String otherName) {
    return new Entrant(otherName, kind, setup);
  }
}
