package dev.dibs.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;
import javax.management.JMException;
import javax.management.ObjectName;
import org.slf4j.LoggerFactory;

/**
 * Does what {@code -XX:+ExitOnOutOfMemoryError} does, which a jar cannot ask for.
 *
 * <p>Libraries catch the error and carry on broken, so no handler is sure to see it. But the JVM
 * clears all soft references before it throws one, and counts those that it has thrown. The first
 * says when to look at the second, which is too dear to poll.
 */
final class OutOfMemoryExit implements Runnable {
  private static final int STATUS = 3;
  private static final long TOUCH_MILLIS = 1_000;
  private static final long UNTIL_THROWN_MILLIS = 200;

  // Made beforehand, because nothing can be allocated by then.
  private final FileOutputStream err = new FileOutputStream(FileDescriptor.err);
  private final byte[] lastWords =
      "dibs: out of memory: give Java more with -Xmx\n".getBytes(UTF_8);

  private OutOfMemoryExit() {}

  static void arm() {
    Thread watch = new Thread(new OutOfMemoryExit(), "dibs-memory");
    watch.setDaemon(true);
    watch.start();
  }

  @Override
  public void run() {
    try {
      // Halting needs this class, and loading it takes memory.
      Class.forName("java.lang.Shutdown");
      awaitOutOfMemory();
    } catch (InterruptedException
        | ClassNotFoundException
        | JMException
        | RuntimeException
        | Error e) {
      if (!isOutOfMemory(e)) {
        LoggerFactory.getLogger(OutOfMemoryExit.class)
            .warn("Cannot watch this JVM's memory: start it with -XX:+ExitOnOutOfMemoryError", e);
        return;
      }
    }
    try {
      err.write(lastWords);
    } catch (IOException unsaid) {
      // The status says it too.
    } finally {
      Runtime.getRuntime().halt(STATUS);
    }
  }

  private static void awaitOutOfMemory() throws InterruptedException, JMException {
    var cleared = new ReferenceQueue<Object>();
    var canary = new SoftReference<>(new Object(), cleared);
    do {
      // The collector spares a soft reference that is in use.
      while (canary.get() != null) {
        cleared.remove(TOUCH_MILLIS);
      }
      canary = new SoftReference<>(new Object(), cleared);
      Thread.sleep(UNTIL_THROWN_MILLIS);
    } while (!hasThrown());
  }

  /** Asks what {@code jcmd VM.info} prints, which has these counts once they are above 0. */
  private static boolean hasThrown() throws JMException {
    String info =
        (String)
            ManagementFactory.getPlatformMBeanServer()
                .invoke(
                    new ObjectName("com.sun.management:type=DiagnosticCommand"),
                    "vmInfo",
                    null,
                    null);
    return info.lines().anyMatch(line -> line.matches("OutOfMemoryError \\w+_errors=\\d+"));
  }

  private static boolean isOutOfMemory(Throwable failure) {
    Throwable cause = failure.getCause();
    return failure instanceof OutOfMemoryError || (cause != null && isOutOfMemory(cause));
  }
}
