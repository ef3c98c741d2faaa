package dev.dibs.internal.backup;

import dev.dibs.Backup;
import dev.dibs.internal.kinds.Kinds;
import dev.dibs.store.Entry;
import dev.dibs.store.Kind;
import dev.dibs.store.Log;
import dev.dibs.store.Snapshot;
import dev.dibs.store.Source;
import dev.dibs.store.Store;
import dev.dibs.store.StoreException;
import dev.dibs.store.Walk;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.LongFunction;
import java.util.function.ObjLongConsumer;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;

/** Writes a store in the backup {@link Format}. */
public final class BackupWriter {
  private static final int EVENTS_A_READ = 10_000;

  /**
   * What is copied.
   *
   * @param requireStill given the digest of a kind as it was copied, throws if anything has changed
   */
  private record Moment(
      Kinds kinds,
      Source entries,
      LongFunction<Log.Slice> log,
      ObjLongConsumer<Kind> requireStill) {}

  private final DataOutputStream out;
  private long entries;
  private long events;

  private BackupWriter(OutputStream out) {
    this.out = new DataOutputStream(new BufferedOutputStream(out, Format.BUFFER_BYTES));
  }

  /** Writes one moment of a store, and leaves {@code target} open. */
  public static Backup write(Store store, Kinds kinds, OutputStream target) throws IOException {
    Optional<Snapshot> pinned = store.snapshot();
    if (pinned.isEmpty()) {
      return write(whileStill(store, kinds), store.now(), target);
    }
    try (Snapshot snapshot = pinned.get()) {
      Moment moment =
          new Moment(
              kinds, snapshot, from -> snapshot.readLog(from, EVENTS_A_READ), (kind, digest) -> {});
      return write(moment, store.now(), target);
    }
  }

  /**
   * A store that stands still is its own snapshot. A commit with events moves the end of the log,
   * and one without shows in the stamps, which are read once before the copy and again during it.
   */
  private static Moment whileStill(Store store, Kinds kinds) {
    Log log = store.log();
    long end = log.end();
    Map<Kind, Long> digests = new HashMap<>();
    for (Kind kind : kinds.backedUp()) {
      new Walk(store, kind).forEach(entry -> digests.merge(kind, digest(entry), Long::sum));
    }
    return new Moment(
        kinds,
        store,
        from -> log.read(from, EVENTS_A_READ),
        (kind, digest) -> {
          if (digest != digests.getOrDefault(kind, 0L) || log.end() != end) {
            throw moved();
          }
        });
  }

  private static long digest(Entry entry) {
    return new SplittableRandom(entry.stamp()).nextLong() ^ entry.key().hashCode();
  }

  private static StoreException moved() {
    return new StoreException(
        StoreException.Problem.CONFLICT,
        "the store changed while it was read, and it has no snapshots to make a backup consistent:"
            + " stop all that writes to it, then try again");
  }

  private static Backup write(Moment moment, long now, OutputStream target) throws IOException {
    DataOutputStream plain = new DataOutputStream(target);
    plain.writeLong(Format.MAGIC);
    plain.writeInt(Format.VERSION);
    FastGzip gzip = new FastGzip(target);
    try {
      Backup backup = new BackupWriter(gzip).copy(moment, now);
      gzip.finish();
      target.flush();
      return backup;
    } finally {
      gzip.release();
    }
  }

  private Backup copy(Moment moment, long now) throws IOException {
    out.writeLong(new SecureRandom().nextLong());
    out.writeLong(now);
    for (Log.Slice slice = moment.log.apply(1); !slice.segments().isEmpty(); ) {
      for (Log.Segment segment : slice.segments()) {
        writeEvents(segment);
      }
      long next = slice.next();
      slice = moment.log.apply(next);
      if (slice.firstKept() > next) {
        throw moved();
      }
    }
    for (Kind kind : moment.kinds.backedUp()) {
      Walk walk = new Walk(moment.entries, kind);
      long digest = 0;
      for (Entry entry; (entry = walk.peek()) != null; walk.advance()) {
        writeEntry(entry);
        digest += digest(entry);
      }
      moment.requireStill.accept(kind, digest);
    }
    out.writeByte(Format.END);
    out.writeLong(entries);
    out.writeLong(events);
    out.flush();
    return new Backup(Instant.ofEpochMilli(now), entries, events);
  }

  private void writeEvents(Log.Segment segment) throws IOException {
    out.writeByte(Format.EVENTS);
    out.writeLong(segment.at());
    out.writeInt(segment.events().count());
    writeBlock(segment.events().lines());
    events += segment.events().count();
  }

  private void writeEntry(Entry entry) throws IOException {
    out.writeByte(Format.ENTRY);
    writeBlock(entry.key().text().getBytes(StandardCharsets.UTF_8));
    writeBlock(entry.value().encode());
    entries++;
  }

  private void writeBlock(byte[] block) throws IOException {
    out.writeInt(block.length);
    out.write(block);
  }

  /** Compresses lightly, so that a backup takes little from a sale. */
  private static final class FastGzip extends GZIPOutputStream {
    FastGzip(OutputStream target) throws IOException {
      super(target, Format.BUFFER_BYTES);
      def.setLevel(Deflater.BEST_SPEED);
    }

    /** Frees native memory, as {@link #close} would, without closing the caller's stream. */
    void release() {
      def.end();
    }
  }
}
