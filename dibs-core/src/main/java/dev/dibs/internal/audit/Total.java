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
public record Total(Figure figure, String subject, String part, long incarnation) {
  /** Returns 64 well-mixed bits, where {@link #hashCode} has 32 that similar names share. */
  long hash() {
    long hash = mix(mix(incarnation) + figure.hashCode());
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
                figure.kind(),
                subject,
                detail.isEmpty() ? "" : " (" + detail + ")",
                figure.field(),
                stored,
                recomputed,
                figure.basis());
    return new Audit.Problem(figure.kind(), subject, figure.field(), stored, recomputed, message);
  }

  Audit.Unchecked unchecked() {
    return new Audit.Unchecked(figure.kind(), subject);
  }
}
