package dev.dibs.internal.engine;

import dev.dibs.Observer;
import dev.dibs.Scheduler;
import dev.dibs.internal.kinds.Kinds;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * The kinds that the engine looks after, and its settings as {@link dev.dibs.Dibs.Builder}
 * documents them.
 */
public record Config(
    Kinds kinds,
    boolean combining,
    int maxQueued,
    Duration timeout,
    Duration receiptRetention,
    Duration eventRetention,
    boolean backgroundSweeps,
    Observer observer,
    @Nullable Executor callbackExecutor,
    Scheduler scheduler,
    RandomGenerator random) {

  /** The default observer, which the engine need not call at all. */
  public static final Observer NO_OBSERVER = new Observer() {};
}
