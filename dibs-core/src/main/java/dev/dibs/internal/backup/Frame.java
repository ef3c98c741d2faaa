package dev.dibs.internal.backup;

import dev.dibs.store.PackedEvents;

/** One piece of a backup. */
sealed interface Frame {
  /** An entry, not yet decoded. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record OfEntry(byte[] key, byte[] json) implements Frame {}

  /** The events of one commit. */
  record OfEvents(long at, PackedEvents events) implements Frame {}
}
