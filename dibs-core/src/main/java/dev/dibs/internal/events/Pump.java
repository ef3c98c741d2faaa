package dev.dibs.internal.events;

import dev.dibs.Event;
import dev.dibs.EventPage;
import dev.dibs.Failed;
import dev.dibs.Outcome;
import dev.dibs.Paging;
import dev.dibs.Receiver;
import dev.dibs.internal.input.Limits;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Pulls pages from the feed for one receiver, so that a slow one holds only a page in memory. */
public final class Pump implements Follower.Work {
  private static final Logger LOG = LoggerFactory.getLogger(Pump.class);

  /** The usual wait before a feed that had nothing more is read again. */
  public static final Duration IDLE = Duration.ofMillis(50);

  /** The wait after a failure. */
  public static final Duration RETRY = Duration.ofSeconds(1);

  private final Function<Paging, Outcome<EventPage>> feed;
  private final Duration idle;
  private final Receiver receiver;
  private volatile @Nullable String cursor;
  private @Nullable EventPage page;
  private int next;
  private long delivered;
  private boolean begun;

  /** Starts after a cursor or, with none, at the oldest event. */
  public Pump(
      Function<Paging, Outcome<EventPage>> feed,
      Duration idle,
      @Nullable String cursor,
      Receiver receiver) {
    this.feed = feed;
    this.idle = idle;
    this.cursor = cursor;
    this.receiver = receiver;
  }

  /** Returns a receiver whose failure on one event repeats no other. */
  public static Receiver oneByOne(Consumer<Event> listener) {
    Objects.requireNonNull(listener, "listener");
    return new Receiver() {
      @Override
      public void receive(List<Event> events) {
        events.forEach(listener);
      }

      @Override
      public int batchSize() {
        return 1;
      }
    };
  }

  /**
   * Reads one page or delivers one batch, never both, so that the caller can stop between them.
   *
   * @throws dev.dibs.DibsException if the feed refuses the cursor
   */
  @Override
  public Duration step() {
    EventPage current = page;
    if (current == null) {
      return attempt(this::prepare) ? read() : RETRY;
    }
    List<Event> events = current.events();
    if (next < events.size()) {
      return attempt(() -> deliver(events)) ? Duration.ZERO : RETRY;
    }
    cursor = current.next();
    page = null;
    return events.size() == Limits.PAGE ? Duration.ZERO : idle;
  }

  private void prepare() {
    if (!begun) {
      receiver.begin();
      begun = true;
    }
    receiver.tick();
  }

  private Duration read() {
    Outcome<EventPage> read = feed.apply(new Paging(cursor, Limits.PAGE));
    if (read instanceof Failed) {
      return RETRY;
    }
    page = read.orThrow();
    next = 0;
    return Duration.ZERO;
  }

  private void deliver(List<Event> events) {
    int size = Math.max(1, Math.min(receiver.batchSize(), events.size() - next));
    receiver.receive(List.copyOf(events.subList(next, next + size)));
    next += size;
    delivered += size;
    cursor = events.get(next - 1).cursor();
  }

  private boolean attempt(Runnable call) {
    try {
      call.run();
      return true;
    } catch (RuntimeException e) {
      LOG.warn("A listener failed after the cursor {} and will be called again", cursor, e);
      return false;
    }
  }

  @Override
  public @Nullable String cursor() {
    return cursor;
  }

  /** Returns how many events the receiver has handled. */
  public long delivered() {
    return delivered;
  }
}
