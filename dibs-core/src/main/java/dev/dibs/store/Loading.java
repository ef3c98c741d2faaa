package dev.dibs.store;

/** How the engine gets the state that it decides on. Every commit is guarded in the same way. */
public enum Loading {
  /** From its cache and from commits still under way; afresh after a conflict. */
  CACHED,
  /** Afresh for every batch, without locks. */
  FRESH,
  /** Under the locks of a {@link Session}. */
  LOCKED,
  /** As {@link #CACHED} for commands that commute, and {@link #LOCKED} for the others. */
  RELATIVE,
  /** As {@link #CACHED} while the instance has its keys to itself, else {@link #RELATIVE}. */
  ADAPTIVE
}
