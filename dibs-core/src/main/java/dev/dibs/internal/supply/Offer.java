package dev.dibs.internal.supply;

import dev.dibs.store.Entity;
import java.util.List;

/** The stored entry of a thing that orders take from. */
public interface Offer extends Entity {

  /** Returns its settings. */
  Terms terms();

  /** Returns the name of the per-buyer limit that the thing with this name has to itself. */
  String ownLimit(String name);

  /** Returns the parts that each unit sold also takes, each once. Theirs are not looked at. */
  default List<Want> uses() {
    return List.of();
  }
}
