package dev.dibs.race.load;

import java.io.FilterInputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import javax.net.SocketFactory;

/**
 * Sockets for the PostgreSQL driver that add a delay to each round trip. The first write after a
 * read sleeps before it sends, so the server's work never overlaps the delay. A proxy would do the
 * same at the price of four more system calls and two more thread switches a round trip.
 */
public final class DelayedSockets extends SocketFactory {
  private static final long OVERSLEEP_NANOS = measureOversleep();

  private final long sleepNanos;

  /** The driver calls this with its {@code socketFactoryArg}. */
  public DelayedSockets(String delayNanos) {
    this.sleepNanos = Long.parseLong(delayNanos) - OVERSLEEP_NANOS;
  }

  /** How late the system wakes a sleeping thread, as the median of a few tries. */
  private static long measureOversleep() {
    long nap = 200_000;
    long[] late =
        LongStream.generate(
                () -> {
                  long start = System.nanoTime();
                  sleep(nap);
                  return System.nanoTime() - start - nap;
                })
            .limit(51)
            .sorted()
            .toArray();
    return late[late.length / 2];
  }

  private static void sleep(long nanos) {
    long end = System.nanoTime() + nanos;
    for (long left = nanos; left > 0; left = end - System.nanoTime()) {
      LockSupport.parkNanos(left);
    }
  }

  @Override
  public Socket createSocket() {
    return new DelayedSocket();
  }

  @Override
  public Socket createSocket(String host, int port) {
    throw unconnectedOnly();
  }

  @Override
  public Socket createSocket(InetAddress host, int port) {
    throw unconnectedOnly();
  }

  @Override
  public Socket createSocket(String host, int port, InetAddress localHost, int localPort) {
    throw unconnectedOnly();
  }

  @Override
  public Socket createSocket(InetAddress host, int port, InetAddress localHost, int localPort) {
    throw unconnectedOnly();
  }

  private static UnsupportedOperationException unconnectedOnly() {
    return new UnsupportedOperationException("The PostgreSQL driver connects its own sockets");
  }

  private final class DelayedSocket extends Socket {
    private volatile boolean answered = true;

    @Override
    public InputStream getInputStream() throws IOException {
      return new FilterInputStream(super.getInputStream()) {
        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
          int count = in.read(bytes, offset, length);
          answered = true;
          return count;
        }
      };
    }

    @Override
    public OutputStream getOutputStream() throws IOException {
      return new FilterOutputStream(super.getOutputStream()) {
        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
          if (answered) {
            answered = false;
            sleep(sleepNanos);
          }
          out.write(bytes, offset, length);
        }
      };
    }
  }
}
