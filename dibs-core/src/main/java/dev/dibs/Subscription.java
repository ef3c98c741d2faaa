package dev.dibs;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A listener's place in the feed. Closing it, or its Dibs, stops the delivery. */
public interface Subscription extends AutoCloseable {

  /** Returns the cursor to resume from: the listener has handled everything up to it. */
  @Nullable String cursor();

  /**
   * Completes when delivery has stopped: normally when closed, and with a {@link DibsException}
   * when a named subscription is deleted, or when the cursor of an unnamed one is malformed or its
   * events are no longer kept.
   */
  CompletableFuture<Void> ended();

  @Override
  void close();
}
