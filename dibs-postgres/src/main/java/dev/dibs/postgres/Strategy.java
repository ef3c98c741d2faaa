package dev.dibs.postgres;

import dev.dibs.store.Loading;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * How a batch is protected from rivals while it is decided. All end in the same guarded commit, so
 * instances with different strategies can share a database.
 */
public enum Strategy {
  /** As {@link #CONDITIONAL_UPDATE}, but it locks nothing while it has its keys to itself. */
  ADAPTIVE(Loading.ADAPTIVE),
  /** No lock while deciding. The write requires the version that was read, or is tried again. */
  VERSION_CHECK(Loading.FRESH),
  /** {@code SELECT ... FOR UPDATE}, in key order. */
  ROW_LOCK(Loading.LOCKED),
  /** {@code pg_advisory_xact_lock} on namespaced keys, in order. */
  ADVISORY_LOCK(Loading.LOCKED),
  /** A relative {@code UPDATE} takes the units if enough remain. Anything else locks its row. */
  CONDITIONAL_UPDATE(Loading.RELATIVE);

  private final Loading loading;
  private final String id = name().toLowerCase(Locale.ROOT).replace('_', '-');

  Strategy(Loading loading) {
    this.loading = loading;
  }

  /** Returns the strategy with a name such as {@code row-lock}. */
  public static Strategy of(String id) {
    for (Strategy strategy : values()) {
      if (strategy.id.equalsIgnoreCase(id.replace('_', '-'))) {
        return strategy;
      }
    }
    throw new IllegalArgumentException(
        "there is no strategy '"
            + id
            + "': choose one of "
            + Stream.of(values()).map(Strategy::id).toList());
  }

  /** Returns the name used on the command line, such as {@code row-lock}. */
  public String id() {
    return id;
  }

  Loading loading() {
    return loading;
  }
}
