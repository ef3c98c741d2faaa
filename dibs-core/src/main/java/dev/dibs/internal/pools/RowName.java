package dev.dibs.internal.pools;

import dev.dibs.internal.kinds.Descriptor;
import dev.dibs.store.Entity;
import dev.dibs.store.Key;

/** Leads from the name of a row to its number. */
public record RowName(int number) implements Entity {
  public static final Descriptor KIND = Descriptor.of('}', "row_name", RowName.class).build();

  static Key key(String pool, String row) {
    return Key.of(KIND, pool, row);
  }

  @Override
  public int weight() {
    return 24;
  }

  @Override
  public boolean worthCaching() {
    return false;
  }
}
