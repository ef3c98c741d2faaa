package dev.dibs.server.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.util.HexFormat;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One connection that sends batches of purchases. It shares the machine with the server, and an
 * HTTP library would take more processor time to offer ten times the load than the server has.
 */
final class Flood implements AutoCloseable {
  static final int BATCH = 1_000;

  private static final String STAMP = "@@@@@@@@";
  private static final String LENGTH = "content-length: ";
  private static final String CREATED = "\"status\":201";
  private static final String REQUEST = request();
  private static final int[] STAMPS =
      IntStream.iterate(REQUEST.indexOf(STAMP), at -> at >= 0, at -> REQUEST.indexOf(STAMP, at + 1))
          .toArray();

  private final byte[] request = REQUEST.getBytes(ISO_8859_1);
  private final Socket socket;
  private final InputStream answers;

  Flood(String url) throws IOException {
    URI server = URI.create(url);
    socket = new Socket(server.getHost(), server.getPort());
    socket.setTcpNoDelay(true);
    answers = new BufferedInputStream(socket.getInputStream());
  }

  private static String request() {
    String body =
        IntStream.range(0, BATCH)
            .mapToObj(i -> new Tally.Call(Tally.Deed.PURCHASE, STAMP + "-" + i).action())
            .collect(Collectors.joining(",", "{\"actions\":[", "]}"));
    return "POST /v1/batch HTTP/1.1\r\nHost: localhost\r\n"
        + LENGTH
        + body.length()
        + "\r\n\r\n"
        + body;
  }

  /** Sends the batch with this number, and returns how many were sold. The rest must be shed. */
  int send(int number) {
    byte[] stamp = HexFormat.of().toHexDigits(number).getBytes(ISO_8859_1);
    for (int at : STAMPS) {
      System.arraycopy(stamp, 0, request, at, stamp.length);
    }
    String answer;
    try {
      socket.getOutputStream().write(request);
      answer = readAnswer();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    int sold = 0;
    for (int at = answer.indexOf(CREATED); at >= 0; at = answer.indexOf(CREATED, at + 1)) {
      sold++;
    }
    assertThat(sold == BATCH || answer.contains("\"overloaded\"")).as(() -> answer).isTrue();
    return sold;
  }

  /** An answer of this size comes in one piece. */
  private String readAnswer() throws IOException {
    StringBuilder head = new StringBuilder();
    while (head.indexOf("\r\n\r\n", head.length() - 4) < 0) {
      int next = answers.read();
      if (next < 0) {
        throw new EOFException("the server closed the connection");
      }
      head.append((char) next);
    }
    int digits = head.indexOf(LENGTH) + LENGTH.length();
    byte[] body = new byte[Integer.parseInt(head.substring(digits, head.indexOf("\r", digits)))];
    answers.readNBytes(body, 0, body.length);
    return new String(body, ISO_8859_1);
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
