package dev.dibs.embedded;

import dev.dibs.store.Commit;
import java.lang.management.ManagementFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import javax.management.JMException;
import javax.management.ObjectName;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Gives the memory that RocksDB has freed back to the system. glibc keeps it for each thread that
 * used it, which under a steady load comes to more than all of RocksDB's buffers.
 */
final class NativeHeap {
  private static final Logger LOG = LoggerFactory.getLogger(NativeHeap.class);
  private static final long INTERVAL = TimeUnit.SECONDS.toNanos(10);

  /** About one write buffer of orders. */
  private static final int WORTH_TRIMMING = 30_000;

  private final AtomicLong changes = new AtomicLong();
  private long trimmedAt = System.nanoTime();

  void wrote(Commit commit) {
    changes.addAndGet(commit.changes().size());
  }

  /** Trims if much was written since the last time, and that is a while ago. */
  synchronized void trimIfDue() {
    long now = System.nanoTime();
    if (changes.get() < WORTH_TRIMMING || now - trimmedAt < INTERVAL) {
      return;
    }
    changes.set(0);
    trimmedAt = now;
    try {
      ManagementFactory.getPlatformMBeanServer()
          .invoke(
              new ObjectName("com.sun.management:type=DiagnosticCommand"),
              "systemTrimNativeHeap",
              null,
              null);
    } catch (JMException e) {
      LOG.debug("This JVM cannot trim the native heap", e);
    }
  }
}
