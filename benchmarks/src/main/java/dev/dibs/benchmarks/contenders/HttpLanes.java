package dev.dibs.benchmarks.contenders;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.dibs.race.load.Checkout;
import dev.dibs.race.load.Lane;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A load generator in the manner of wrk: one thread, a kept-alive connection for each lane, and one
 * write and one read a request. A full HTTP client would take as much processor time as the server
 * that it shares the machine with. Any answer but a 2xx with a length fails the run.
 */
final class HttpLanes implements AutoCloseable {
  private static final String LENGTH_HEADER = "\r\ncontent-length:";

  private final InetSocketAddress server;
  private final Function<Checkout, String> request;
  private final Selector selector = Selector.open();
  private final ByteBuffer received = ByteBuffer.allocateDirect(64 * 1024);
  private final byte[] start = new byte[1024];
  private final List<Connection> connections = new ArrayList<>();

  HttpLanes(InetSocketAddress server, Function<Checkout, String> request) throws IOException {
    this.server = server;
    this.request = request;
    Thread reader = new Thread(this::readUntilClosed, "http-load");
    reader.setDaemon(true);
    reader.start();
  }

  /** The text of a request with a JSON body, which must be ASCII. */
  static String request(String methodAndPath, String body) {
    return methodAndPath
        + " HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: "
        + body.length()
        + "\r\n\r\n"
        + body;
  }

  List<Lane.Async> lanes(int count) throws IOException {
    while (connections.size() < count) {
      connections.add(new Connection());
    }
    selector.wakeup();
    return List.copyOf(connections.subList(0, count));
  }

  private void readUntilClosed() {
    try {
      while (selector.isOpen()) {
        selector.select(key -> ((Connection) key.attachment()).read(key));
      }
    } catch (ClosedSelectorException closed) {
      // The run is over.
    } catch (IOException e) {
      connections.forEach(connection -> connection.fail(e));
    }
  }

  @Override
  public void close() throws IOException {
    selector.close();
    for (Connection connection : connections) {
      connection.channel.close();
    }
  }

  private final class Connection implements Lane.Async {
    private final SocketChannel channel = SocketChannel.open(server);
    private volatile Lane.@Nullable Reply waiting;
    private String head = "";
    private long unread;

    Connection() throws IOException {
      channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
      channel.configureBlocking(false).register(selector, SelectionKey.OP_READ, this);
    }

    @Override
    public void checkOut(Checkout checkout, Lane.Reply reply) {
      waiting = reply;
      ByteBuffer bytes = ByteBuffer.wrap(request.apply(checkout).getBytes(ISO_8859_1));
      try {
        while (bytes.hasRemaining()) {
          channel.write(bytes);
        }
      } catch (IOException e) {
        fail(e);
      }
    }

    private void read(SelectionKey key) {
      try {
        int count = channel.read(received.clear());
        if (count < 0) {
          throw new EOFException("The server closed a connection");
        }
        if (unread > 0) {
          unread -= count;
        } else if (!readHead(count)) {
          return;
        }
        if (unread == 0) {
          Objects.requireNonNull(waiting).answer(true);
        }
      } catch (IOException | RuntimeException e) {
        key.cancel();
        fail(e);
      }
    }

    /** Returns whether the head is complete, and then notes how much of the body is to come. */
    private boolean readHead(int count) throws IOException {
      int kept = Math.min(count, start.length);
      received.get(0, start, 0, kept);
      String text = head + new String(start, 0, kept, ISO_8859_1);
      int end = text.indexOf("\r\n\r\n");
      if (end < 0 && kept == count) {
        head = text;
        return false;
      }
      int header = text.toLowerCase(Locale.ROOT).indexOf(LENGTH_HEADER);
      if (!text.startsWith("HTTP/1.1 2") || header < 0 || header > end) {
        throw new IOException("The server answered " + text);
      }
      int digits = header + LENGTH_HEADER.length();
      long length = Long.parseLong(text.substring(digits, text.indexOf('\r', digits)).trim());
      unread = end + 4 + length - head.length() - count;
      head = "";
      return true;
    }

    private void fail(Exception cause) {
      Lane.Reply reply = waiting;
      if (reply != null) {
        reply.fail(cause);
      }
    }
  }
}
