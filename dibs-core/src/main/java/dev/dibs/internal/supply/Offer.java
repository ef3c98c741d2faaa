package dev.dibs.internal.supply;

import dev.dibs.store.Entity;
import java.util.List;

/** The stored entry of a thing that orders take from. */
public interface Offer extends Entity {

  /** Returns its settings. */
  Terms terms();

  /** Returns the same version with other settings. */
  Offer withTerms(Terms next);

  /** Returns the name of the per-buyer limit that the thing with this name has to itself. */
  String ownLimit(String name);

  /** Returns how many units can be ordered, whatever its parts allow. */
  long available();

  /** Returns the parts that each unit sold also takes, each once. They have none of their own. */
  default List<Want> uses() {
    return Parts.wants(terms().uses());
  }
}
