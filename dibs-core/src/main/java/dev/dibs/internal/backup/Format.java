package dev.dibs.internal.backup;

import dev.dibs.internal.upgrade.Migrations;

/**
 * The backup file. Numbers are big-endian, and a block is a 32-bit length and that many bytes.
 *
 * <pre>
 * "DIBSBACK", version (32 bits), then one gzip stream, whose CRC-32 covers:
 *   id (64), time (64)
 *   for each commit's events: 'v', time (64), count (32), block of JSON lines
 *   for each entry:           'e', block of its key, block of its JSON
 *   '.', entries (64), events (64)
 * </pre>
 *
 * <p>The entries of an earlier version go through the {@link Migrations} as they are read.
 */
final class Format {
  /** {@code DIBSBACK} in ASCII. */
  static final long MAGIC = 0x4449_4253_4241_434bL;

  static final int VERSION = Migrations.SHARED.format();
  static final int EVENTS = 'v';
  static final int ENTRY = 'e';
  static final int END = '.';
  static final int BUFFER_BYTES = 1 << 16;

  /** Past any real block, so that a damaged length cannot exhaust memory. */
  static final int MOST_BLOCK_BYTES = 128 << 20;

  private Format() {}
}
