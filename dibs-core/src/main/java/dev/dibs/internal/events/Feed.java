package dev.dibs.internal.events;

import dev.dibs.Code;
import dev.dibs.Event;
import dev.dibs.EventPage;
import dev.dibs.Paging;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.log.Cursor;
import dev.dibs.internal.log.EventLines;
import dev.dibs.internal.rules.Pages;
import dev.dibs.internal.rules.Query;
import dev.dibs.store.Log;
import dev.dibs.store.Store;
import java.util.ArrayList;
import java.util.List;

/** Reads the log by cursor. */
public final class Feed {
  /** A value that has been read takes about 100 bytes of heap, however short its JSON is. */
  private static final int PLENTY_VALUES = 300_000;

  private final Store store;
  private final long epoch;

  /** Reads a store whose cursors have this {@link Cursor#epoch}. */
  public Feed(Store store, long epoch) {
    this.store = store;
    this.epoch = epoch;
  }

  /** Reads a page of events. */
  public Query<EventPage> page(Paging paging) {
    return lookup -> {
      int limit = Pages.limit(paging);
      Cursor from =
          paging.after() == null ? new Cursor(epoch, 1, 0, 0) : Cursor.parse(paging.after());
      if (from.epoch() != epoch) {
        throw new Refusal(
            Code.CURSOR_EXPIRED,
            "the cursor " + from + " is from the other side of a restore: read from the start");
      }
      Log.Slice slice = store.log().read(from.position(), from.index() + limit);
      if (paging.after() != null && from.position() < slice.firstKept()) {
        throw new Refusal(Code.CURSOR_EXPIRED, "the events after " + from + " are no longer kept");
      }
      if (from.position() > slice.next() && from.commit() == 0) {
        // Waiting for the log to get there would skip all the events on the way.
        throw Refusal.invalid("after", "is past the end of this store's events");
      }
      if (!from.isContinuedBy(slice)) {
        throw new Refusal(
            Code.CURSOR_EXPIRED,
            "the cursor "
                + from
                + " follows events that this store has lost or never had: read from the start");
      }
      List<Event> events = new ArrayList<>();
      int values = PLENTY_VALUES;
      for (Log.Segment segment : slice.segments()) {
        int skip = segment.position() == from.position() ? from.index() : 0;
        values = EventLines.unpack(epoch, segment, skip, limit, values, events);
      }
      if (events.size() == limit || values <= 0) {
        return new EventPage(List.copyOf(events), events.get(events.size() - 1).cursor());
      }
      Cursor next =
          slice.next() > from.position()
              ? new Cursor(epoch, slice.next(), 0, slice.beforeNext())
              : from;
      return new EventPage(List.copyOf(events), next.toString());
    };
  }

  /** Returns the cursor after the newest event. */
  public Query<String> end() {
    return lookup -> {
      long end = store.log().end();
      return new Cursor(epoch, end, 0, store.log().read(end, 1).beforeFrom()).toString();
    };
  }
}
