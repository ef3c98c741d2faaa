package dev.dibs.postgres;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import javax.net.SocketFactory;

/** Sockets for the driver that let a test stop a thread just before it reads from the server. */
public final class PausingSockets extends SocketFactory {
  private static final ThreadLocal<Runnable> PAUSE = ThreadLocal.withInitial(() -> () -> {});

  /** Does work, and runs {@code pause} before each of this thread's reads meanwhile. */
  static void pausing(Runnable pause, Runnable work) {
    PAUSE.set(pause);
    try {
      work.run();
    } finally {
      PAUSE.remove();
    }
  }

  @Override
  public Socket createSocket() throws SocketException {
    Socket socket =
        new Socket() {
          @Override
          public InputStream getInputStream() throws IOException {
            return new FilterInputStream(super.getInputStream()) {
              @Override
              public int read(byte[] into, int offset, int length) throws IOException {
                PAUSE.get().run();
                return in.read(into, offset, length);
              }
            };
          }
        };
    socket.setReceiveBufferSize(1 << 16);
    return socket;
  }

  @Override
  public Socket createSocket(String host, int port) {
    throw unused();
  }

  @Override
  public Socket createSocket(String host, int port, InetAddress local, int localPort) {
    throw unused();
  }

  @Override
  public Socket createSocket(InetAddress host, int port) {
    throw unused();
  }

  @Override
  public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort) {
    throw unused();
  }

  private static UnsupportedOperationException unused() {
    return new UnsupportedOperationException("the driver connects its sockets itself");
  }
}
