package dev.dibs.internal.engine;

import dev.dibs.store.Log;
import dev.dibs.store.Snapshot;
import dev.dibs.store.Store;
import dev.dibs.store.StoreException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * The store for work that may take long, such as an audit or the start. The work has no deadline,
 * but each of its reads has. Not every store can cut a read short, so it runs on another thread,
 * which can be left behind.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Nobody waits for a read that was left behind.
public final class WatchedStore implements InvocationHandler {
  /** A read here brings megabytes, which a timeout that is tuned for sales need not allow for. */
  private static final Duration LEAST_PATIENCE = Duration.ofSeconds(5);

  private final Store store;
  private final Config config;
  private final Object target;
  private CompletableFuture<@Nullable Object> last = CompletableFuture.completedFuture(null);
  private volatile @Nullable Thread reader;

  private WatchedStore(Store store, Config config, Object target) {
    this.store = store;
    this.config = config;
    this.target = target;
  }

  /** Returns the store, for one thread. Its log and its snapshots are watched too. */
  public static Store of(Store store, Config config) {
    return watch(store, config, Store.class, store);
  }

  private static <T> T watch(Store store, Config config, Class<T> type, T target) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(), new Class<?>[] {type}, new WatchedStore(store, config, target)));
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments)
      throws Throwable {
    CompletableFuture<@Nullable Object> before = last;
    CompletableFuture<@Nullable Object> call = new CompletableFuture<>();
    last = call;
    boolean hung = !before.isDone();
    // One after another, so that no snapshot is closed under a read that was left behind.
    before.whenCompleteAsync((result, fault) -> run(method, arguments, call), config.scheduler());
    return hung && method.getName().equals("close") ? null : watched(await(call));
  }

  private void run(
      Method method, Object @Nullable [] arguments, CompletableFuture<@Nullable Object> call) {
    reader = Thread.currentThread();
    try {
      Object result = method.invoke(target, arguments);
      reader = null;
      call.complete(result);
    } catch (ReflectiveOperationException | RuntimeException | Error e) {
      reader = null;
      call.completeExceptionally(e instanceof InvocationTargetException ? e.getCause() : e);
    }
  }

  private @Nullable Object await(CompletableFuture<@Nullable Object> call) throws Throwable {
    Duration patience = Collections.max(List.of(LEAST_PATIENCE, config.timeout()));
    try {
      config.scheduler().await(call, patience.toNanos());
      return call.get(0, TimeUnit.NANOSECONDS);
    } catch (ExecutionException e) {
      throw e.getCause();
    } catch (TimeoutException e) {
      throw leaveBehind(call, "the store did not answer within " + patience.toMillis() + " ms");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw leaveBehind(call, "the caller was interrupted");
    }
  }

  private StoreException leaveBehind(CompletableFuture<@Nullable Object> call, String why) {
    call.thenAccept(late -> snapshotIn(late).ifPresent(Snapshot::close));
    config.scheduler().execute(() -> Optional.ofNullable(reader).ifPresent(store::abort));
    return new StoreException(StoreException.Problem.UNAVAILABLE, why);
  }

  private @Nullable Object watched(@Nullable Object result) {
    Optional<Snapshot> snapshot = snapshotIn(result);
    if (snapshot.isPresent()) {
      return Optional.of(watch(store, config, Snapshot.class, snapshot.get()));
    }
    return result instanceof Log log ? watch(store, config, Log.class, log) : result;
  }

  private static Optional<Snapshot> snapshotIn(@Nullable Object result) {
    return result instanceof Optional<?> maybe
        ? maybe.filter(Snapshot.class::isInstance).map(Snapshot.class::cast)
        : Optional.empty();
  }
}
