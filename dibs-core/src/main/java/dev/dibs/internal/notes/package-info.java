/**
 * Sales inside callers' transactions. Such a sale must not lock its item or pool until the caller
 * commits, so it writes a note beside its order, and the engine moves the totals afterwards.
 *
 * <p>A note that takes units is covered by a reservation, which the engine commits at once: it
 * raises the thing's {@code reserved}, and no other sale goes below that. Settling the note lowers
 * it again. A rollback leaves it too high, which is safe, until somebody is short: they wait for
 * the open transactions to end, settle the notes that were committed, and set it to zero.
 */
@NullMarked
package dev.dibs.internal.notes;

import org.jspecify.annotations.NullMarked;
