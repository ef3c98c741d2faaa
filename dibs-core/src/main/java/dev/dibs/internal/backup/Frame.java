package dev.dibs.internal.backup;

import dev.dibs.store.Decoder;
import dev.dibs.store.PackedEvents;

/** One piece of a backup. */
sealed interface Frame {
  /** An entry that is not yet decoded, with the decoder for the file's version. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record OfEntry(byte[] key, byte[] json, Decoder decoder) implements Frame {}

  /** The events of one commit. */
  record OfEvents(long at, PackedEvents events) implements Frame {}
}
