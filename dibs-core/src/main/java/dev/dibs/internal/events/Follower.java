package dev.dibs.internal.events;

import dev.dibs.Event;
import dev.dibs.EventPage;
import dev.dibs.Failed;
import dev.dibs.Outcome;
import dev.dibs.Paging;
import dev.dibs.Subscription;
import dev.dibs.internal.input.Limits;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Pulls pages from the feed for one listener, so that a slow one holds only a page in memory. */
public final class Follower implements Subscription {
  private static final Logger LOG = LoggerFactory.getLogger(Follower.class);
  private static final long RETRY_MILLIS = 1_000;

  /** The usual wait before a feed that had nothing more is read again. */
  public static final Duration IDLE = Duration.ofMillis(50);

  private final Function<Paging, Outcome<EventPage>> feed;
  private final BooleanSupplier engineClosed;
  private final Duration idle;
  private final Consumer<Event> listener;
  private final CountDownLatch closed = new CountDownLatch(1);
  private final CompletableFuture<Void> ended = new CompletableFuture<>();
  private final Thread thread = new Thread(this::follow, "dibs-events");
  private volatile @Nullable String cursor;

  private Follower(
      Function<Paging, Outcome<EventPage>> feed,
      BooleanSupplier engineClosed,
      Duration idle,
      @Nullable String cursor,
      Consumer<Event> listener) {
    this.feed = feed;
    this.engineClosed = engineClosed;
    this.idle = idle;
    this.cursor = cursor;
    this.listener = listener;
  }

  /** Starts delivering the events after a cursor. */
  public static Subscription start(
      Function<Paging, Outcome<EventPage>> feed,
      BooleanSupplier engineClosed,
      Duration idle,
      @Nullable String cursor,
      Consumer<Event> listener) {
    Follower follower = new Follower(feed, engineClosed, idle, cursor, listener);
    follower.thread.setDaemon(true);
    follower.thread.start();
    return follower;
  }

  private void follow() {
    try {
      long pause = 0;
      while (!closed.await(pause, TimeUnit.MILLISECONDS) && !engineClosed.getAsBoolean()) {
        Outcome<EventPage> read = feed.apply(new Paging(cursor, Limits.PAGE));
        pause = read instanceof Failed ? RETRY_MILLIS : deliver(read.orThrow());
      }
      ended.complete(null);
    } catch (InterruptedException | RuntimeException | Error e) {
      LOG.error("A subscription stopped at cursor {}", cursor, e);
      ended.completeExceptionally(e);
    }
  }

  /** Returns how long to pause before the next read. */
  private long deliver(EventPage page) {
    for (Event event : page.events()) {
      if (closed.getCount() == 0) {
        return 0;
      }
      try {
        listener.accept(event);
      } catch (RuntimeException e) {
        LOG.warn("A listener failed on the event at {} and will get it again", event.cursor(), e);
        return RETRY_MILLIS;
      }
      cursor = event.cursor();
    }
    cursor = page.next();
    return page.events().size() == Limits.PAGE ? 0 : idle.toMillis();
  }

  @Override
  public @Nullable String cursor() {
    return cursor;
  }

  @Override
  public CompletableFuture<Void> ended() {
    return ended.copy();
  }

  @Override
  public void close() {
    closed.countDown();
  }
}
