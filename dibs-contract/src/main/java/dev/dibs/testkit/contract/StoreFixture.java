package dev.dibs.testkit.contract;

import dev.dibs.Dibs;
import dev.dibs.store.Store;
import java.time.Duration;

/** One test's data, empty at first. Closing it removes the data. */
@FunctionalInterface
public interface StoreFixture extends AutoCloseable {

  /**
   * Returns a new, unopened handle on the data, for an instance or for a restart. It must take its
   * time from the clock given to {@link Store#open}, which the tests move by hand.
   */
  Store connect();

  /** Tells whether several handles may be open at once. If not, races run on one instance. */
  default boolean shared() {
    return true;
  }

  /** Returns the share of a crowd's full size to run, which is below 1 for a slow store. */
  default double scale() {
    return 1;
  }

  /** Returns once lists, indexes and the log show every commit so far, if they can lag. */
  default void catchUp() {}

  /** Stops any faults that the fixture injects, for cases that commit with no engine to retry. */
  default void calm() {}

  /** Changes the settings of each instance that a test starts. */
  default void configure(Dibs.Builder builder) {}

  /**
   * Returns the Dibs through which the cases reach an instance that has this timeout, such as a
   * client of its server.
   */
  default Dibs front(Dibs instance, Duration timeout) {
    return instance;
  }

  @Override
  default void close() {}
}
