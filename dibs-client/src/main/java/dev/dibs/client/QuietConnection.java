package dev.dibs.client;

import java.io.IOException;
import java.net.Socket;
import org.apache.hc.client5.http.io.ManagedHttpClientConnection;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.impl.io.SocketHolder;
import org.apache.hc.core5.io.CloseMode;
import org.jspecify.annotations.Nullable;

/** In place of HttpClient's own connection, which logs the token and every body at debug level. */
final class QuietConnection extends DefaultBHttpClientConnection
    implements ManagedHttpClientConnection {
  private volatile boolean cut;

  QuietConnection() {
    super(Http1Config.DEFAULT);
  }

  @Override
  public void close(CloseMode mode) {
    cut = true;
    super.close(mode);
  }

  /** A request may be cancelled before it has a socket, which must not connect after that. */
  @Override
  public void bind(Socket socket) throws IOException {
    super.bind(socket);
    if (cut) {
      socket.close();
    }
  }

  @Override
  public @Nullable Socket getSocket() {
    SocketHolder holder = getSocketHolder();
    return holder == null ? null : holder.getSocket();
  }

  // These two put a socket's timeout aside while it is pooled, and the client sets none.
  @Override
  public void passivate() {}

  @Override
  public void activate() {}
}
