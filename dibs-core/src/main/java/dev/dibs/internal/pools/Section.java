package dev.dibs.internal.pools;

import dev.dibs.internal.kinds.Descriptor;
import dev.dibs.store.Entity;
import dev.dibs.store.Key;
import java.util.List;

/** The longest run of free seats in each of some consecutive rows. */
public record Section(List<Integer> rows) implements Entity {
  public static final Descriptor KIND =
      Descriptor.of('|', "section", Section.class).auditedBy(SeatAudit::enterSections).build();

  static final int ROWS = 64;
  static final int WEIGHT = 20 + 4 * ROWS;

  static Key key(String pool, int number) {
    return Key.of(KIND, pool, Row.sortable(number));
  }

  @Override
  public int weight() {
    return WEIGHT;
  }
}
