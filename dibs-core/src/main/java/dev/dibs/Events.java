package dev.dibs;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.dibs.internal.backend.Instance;
import dev.dibs.internal.events.Follower;
import dev.dibs.internal.events.Pump;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The feed of committed changes: each once, with no gaps, and in order for any one subject. */
@CheckReturnValue
public final class Events {
  private final Instance instance;

  Events(Instance instance) {
    this.instance = instance;
  }

  /** Reads the events after a cursor; with no cursor, from the oldest that is kept. */
  public Outcome<EventPage> read(Paging paging) {
    return instance.events(paging);
  }

  /** Reads like {@link #read}, without waiting. */
  public CompletableFuture<Outcome<EventPage>> readAsync(Paging paging) {
    return instance.eventsAsync(paging);
  }

  /** Returns the cursor after the newest event, for a reader that wants only what comes next. */
  public Outcome<String> latestCursor() {
    return instance.latestCursor();
  }

  /** Returns the cursor of {@link #latestCursor}, without waiting. */
  public CompletableFuture<Outcome<String>> latestCursorAsync() {
    return instance.latestCursorAsync();
  }

  /** Returns how long a reader that has caught up should wait: longer where reads are billed. */
  public Duration pollInterval(Duration usual) {
    return instance.pollInterval(usual);
  }

  /**
   * Hands every event after a cursor to a listener, in order, on a thread of its own. A slow
   * listener only falls behind. One that throws gets the same event again after a pause.
   *
   * @param after a cursor, or null to start from the oldest event that is kept
   */
  public Subscription subscribe(@Nullable String after, Consumer<Event> listener) {
    Pump pump = new Pump(this::read, pollInterval(Pump.IDLE), after, Pump.oneByOne(listener));
    return Follower.start("dibs-events", instance::isClosed, pump);
  }
}
