package dev.dibs;

/**
 * An item's stock at one place. The figures mean what those of an {@link Item} do.
 *
 * @param location its name
 * @param available what can be ordered from it now, which is 0 while it is paused
 * @param mark what a count at this location rests on
 * @param priority orders try the lowest first, and equal ones by name
 */
public record Location(
    String location,
    long onHand,
    long held,
    long committed,
    long available,
    long shortfall,
    long mark,
    long priority,
    long safetyStock,
    long backorderLimit,
    boolean paused) {

  /** Where the stock is that an item had before it had locations. */
  public static final String DEFAULT = "default";

  /** How far one change moved the figures of one location. */
  public record Delta(String location, long onHandDelta, long heldDelta, long committedDelta) {}
}
