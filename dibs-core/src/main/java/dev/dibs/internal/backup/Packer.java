package dev.dibs.internal.backup;

import dev.dibs.internal.kinds.Kinds;
import dev.dibs.internal.log.EventLines;
import dev.dibs.store.Budget;
import dev.dibs.store.Commit;
import dev.dibs.store.Entity;
import dev.dibs.store.Key;
import dev.dibs.store.PackedEvents;
import dev.dibs.store.StoreException;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Packs the frames of a backup into parcels that each fit one commit of a store. The events of many
 * commits share a parcel, or a store filled by lone callers would take as long again to restore.
 */
final class Packer implements Consumer<Frame> {
  private static final int MOST_KEYS = 4_000;
  private static final int MOST_BYTES = 4 << 20;

  /** A page of the feed reads whole commits. */
  private static final int MOST_EVENTS = 1_000;

  /** A commit leaves the log whole, so this is how much longer than due an event may be kept. */
  private static final long MOST_SPAN_MILLIS = 60_000;

  /** Room for the {@link RestoreMark}, which every commit holds as well. */
  private static final int MARK_BYTES = 200;

  /**
   * What one commit writes.
   *
   * @param eventsAt the time of the newest event, if it has any
   * @param written how many events and entries of the backup it completes
   */
  record Parcel(List<Commit.Change> changes, PackedEvents events, long eventsAt, long written) {}

  private final Kinds kinds;
  private final Budget budget;
  private final long skip;
  private final Consumer<Parcel> sink;
  private final List<Commit.Change> changes = new ArrayList<>();
  private final ByteArrayOutputStream lines = new ByteArrayOutputStream();
  private int events;
  private long firstAt;
  private long newestAt;
  private long bytes;
  private long seen;

  /** Packs all but the first {@code skip} events and entries, and refuses any that cannot fit. */
  Packer(Kinds kinds, Budget budget, long skip, Consumer<Parcel> sink) {
    this.kinds = kinds;
    this.budget = budget;
    this.skip = skip;
    this.sink = sink;
  }

  @Override
  public void accept(Frame frame) {
    if (frame instanceof Frame.OfEntry entry) {
      add(entry);
    } else if (frame instanceof Frame.OfEvents commit) {
      EventLines.forEachTimed(commit.events(), commit.at(), line -> add(line, commit.at()));
    }
  }

  private void add(Frame.OfEntry entry) {
    Key key = kinds.key(new String(entry.key(), StandardCharsets.UTF_8));
    Entity value = entry.decoder().decode(key, entry.json(), 0, entry.json().length);
    int size = entry.key().length + entry.json().length;
    if (!fits(1, size) || !value.canEndWithin(budget, key)) {
      throw tooLarge(key.toString());
    }
    if (changes.size() == MOST_KEYS || !hasRoom(1, size)) {
      flush();
    }
    if (++seen > skip) {
      changes.add(Commit.Change.insert(key, value));
      bytes += size;
    }
  }

  private void add(byte[] event, long at) {
    if (!fits(0, event.length)) {
      throw tooLarge("an event of " + event.length + " bytes");
    }
    if (events == MOST_EVENTS || at - firstAt > MOST_SPAN_MILLIS || !hasRoom(0, event.length)) {
      flush();
    }
    if (++seen > skip) {
      firstAt = events == 0 ? at : firstAt;
      newestAt = events == 0 ? at : Math.max(newestAt, at);
      lines.writeBytes(event);
      events++;
      bytes += event.length;
    }
  }

  private boolean hasRoom(int moreKeys, int moreBytes) {
    return bytes + moreBytes <= MOST_BYTES && fits(changes.size() + moreKeys, bytes + moreBytes);
  }

  private boolean fits(int keys, long size) {
    return budget.fits(keys + 1L, size + MARK_BYTES);
  }

  private static StoreException tooLarge(String what) {
    return new StoreException(
        StoreException.Problem.REJECTED,
        "the backup holds " + what + ", which is too large for this store");
  }

  /** Sends what is waiting. */
  void flush() {
    if (bytes > 0) {
      PackedEvents packed = new PackedEvents(events, lines.toByteArray());
      sink.accept(new Parcel(List.copyOf(changes), packed, newestAt, seen));
      changes.clear();
      lines.reset();
      events = 0;
      bytes = 0;
    }
  }
}
