package dev.dibs;

import java.util.List;

/**
 * The rows of a pool, best first, with the state of every seat. It names no order and no buyer.
 *
 * @param etag the pool's tag, unless seats changed while the map was read. Then no pool has it
 */
public record SeatMap(String pool, String etag, List<Row> rows) {
  /** The state of a seat that can be ordered. */
  public static final char FREE = 'f';

  /** The state of a seat that an order holds or has bought. */
  public static final char TAKEN = 't';

  /** The state of a seat that is kept off sale. */
  public static final char BLOCKED = 'b';

  /** The state of the gap that a removed seat has left. */
  public static final char REMOVED = '-';

  /**
   * One row.
   *
   * @param units its seats, each beside the next
   * @param states one letter for each of them
   */
  public record Row(String row, List<String> units, String states) {}
}
