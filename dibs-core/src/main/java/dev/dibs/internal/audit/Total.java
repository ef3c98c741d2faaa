package dev.dibs.internal.audit;

import dev.dibs.Audit;
import dev.dibs.store.Key;

/**
 * One figure that is stored in one place and can be recomputed from others.
 *
 * @param subject the sku, pool, buyer or order
 * @param part what else it takes to tell the figure from others, or nothing
 * @param incarnation of the item, or 0
 */
record Total(Figure figure, String subject, String part, long incarnation) {
  /** What a figure is, and what it is recomputed from. */
  enum Figure {
    ON_HAND_BY_HISTORY("item", "onHand", "its history"),
    HELD_BY_HISTORY("item", "held", "its history"),
    COMMITTED_BY_HISTORY("item", "committed", "its history"),
    SOLD_BY_HISTORY("item", "sold", "its history"),
    MARK("item", "mark", "its history"),
    MARK_OF_PAGE("item", "mark", "the history before it"),
    VERSION("item", "version", "the length of its history"),
    HELD("item", "held", "its orders"),
    COMMITTED("item", "committed", "its orders"),
    SOLD("item", "sold", "its orders"),
    POOL_TOTAL("pool", "total", "its units"),
    POOL_AVAILABLE("pool", "available", "its units"),
    UNIT_TAKEN("unit", "taken", "the order"),
    ALLOWANCE("allowance", "used", "the buyer's orders"),
    NOTED("note", "units", "its order");

    private final String kind;
    private final String field;
    private final String basis;

    Figure(String kind, String field, String basis) {
      this.kind = kind;
      this.field = field;
      this.basis = basis;
    }
  }

  static Total of(Figure figure, String subject, String part) {
    return new Total(figure, subject, part, 0);
  }

  static Total ofItem(Figure figure, String sku, long incarnation) {
    return new Total(figure, sku, "", incarnation);
  }

  /** The figure that is 1 while this order has this unit. */
  static Total ofUnit(String pool, String unit, String orderId) {
    return of(Figure.UNIT_TAKEN, pool, unit + Key.SEPARATOR + orderId);
  }

  /** Returns 64 well-mixed bits, where {@link #hashCode} has 32 that similar names share. */
  long hash() {
    long hash = mix(mix(incarnation) + figure.name().hashCode());
    return mix(absorb(mix(absorb(hash, subject)), part));
  }

  private static long absorb(long start, String text) {
    long hash = start;
    for (int i = 0; i < text.length(); i++) {
      hash = Long.rotateLeft((hash ^ text.charAt(i)) * 0x9e3779b97f4a7c15L, 29);
    }
    return hash;
  }

  /** The finalizer of SplitMix64. */
  static long mix(long value) {
    long bits = (value ^ (value >>> 30)) * 0xbf58476d1ce4e5b9L;
    bits = (bits ^ (bits >>> 27)) * 0x94d049bb133111ebL;
    return bits ^ (bits >>> 31);
  }

  Audit.Problem problem(long stored, long recomputed) {
    String detail = part.replace(String.valueOf(Key.SEPARATOR), ", order ");
    String message =
        "%s '%s'%s: %s is %d, but %d by %s"
            .formatted(
                figure.kind,
                subject,
                detail.isEmpty() ? "" : " (" + detail + ")",
                figure.field,
                stored,
                recomputed,
                figure.basis);
    return new Audit.Problem(figure.kind, subject, figure.field, stored, recomputed, message);
  }

  Audit.Unchecked unchecked() {
    return new Audit.Unchecked(figure.kind, subject);
  }
}
