package dev.dibs.server.http;

import dev.dibs.Code;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Collects a body. Memory is counted as bytes arrive, so a mere Content-Length holds none. */
final class Upload {
  private final Exchange exchange;
  private final HttpServerRequest request;
  private final int limit;
  private final Consumer<byte[]> then;
  private final List<Buffer> chunks = new ArrayList<>(1);
  private int size;

  Upload(Exchange exchange, int limit, Consumer<byte[]> then) {
    this.exchange = exchange;
    this.request = exchange.request();
    this.limit = limit;
    this.then = then;
  }

  void start() {
    if (exchange.declaredLength() > limit) {
      refuseSize();
      return;
    }
    request.handler(this::add).endHandler(unused -> finish()).exceptionHandler(unused -> abandon());
  }

  private void add(Buffer chunk) {
    if (!request.response().ended() && size + chunk.length() > limit) {
      refuseSize();
    }
    // Twice, for the chunks and for the array that joins them.
    if (request.response().ended() || !exchange.reserve(2L * chunk.length())) {
      chunks.clear();
      return;
    }
    chunks.add(chunk);
    size += chunk.length();
  }

  private void finish() {
    if (request.response().ended()) {
      return;
    }
    byte[] body = new byte[size];
    int offset = 0;
    for (Buffer chunk : chunks) {
      chunk.getBytes(body, offset);
      offset += chunk.length();
    }
    chunks.clear();
    // The connection keeps its last request, which must not keep what was read from the body.
    request.handler(null).endHandler(null).exceptionHandler(null);
    exchange.guard(then, body);
  }

  private void abandon() {
    chunks.clear();
    if (!request.response().ended()) {
      exchange.refuseAndClose(Problem.of(Code.INVALID_REQUEST, "the body broke off"));
    }
  }

  private void refuseSize() {
    exchange.refuse(Problem.of(Code.TOO_LARGE, "the body must be at most " + limit + " bytes"));
  }
}
