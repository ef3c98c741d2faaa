package dev.dibs.dynamodb;

import dev.dibs.store.StoreException;
import java.time.Duration;
import java.time.InstantSource;

/**
 * Stops an instance whose table has been upgraded past it. A condition on the format in each commit
 * would cost two write units and make all commits rivals for one row. So an instance writes only on
 * a recent reading of the format, and an upgrade waits until every such reading is old.
 */
final class Fence {
  static final Duration READING_LIFE = Duration.ofSeconds(2);

  /** Outlasts a reading, and the requests that are sent on the strength of it. */
  static final Duration NOTICE = Duration.ofSeconds(30);

  private final Table table;
  private final String name;
  private final int format;
  private final Recent reading;

  Fence(Table table, String name, int format, InstantSource clock) {
    this.table = table;
    this.name = name;
    this.format = format;
    this.reading = new Recent(clock, READING_LIFE);
  }

  /** Fails if the table has a later format. */
  void require() {
    reading.ensure(
        () -> {
          int found = FormatRow.read(table).mark().format();
          if (found > format) {
            // Another instance can take the call, so it is not the call that is rejected.
            throw new StoreException(
                StoreException.Problem.UNAVAILABLE,
                StoreException.newerFormat(name, found, format).getMessage());
          }
        });
  }
}
