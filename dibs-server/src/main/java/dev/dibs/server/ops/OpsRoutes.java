package dev.dibs.server.ops;

import dev.dibs.Code;
import dev.dibs.Dibs;
import dev.dibs.Outcome;
import dev.dibs.server.http.Exchange;
import dev.dibs.server.http.Mounts;
import dev.dibs.server.http.Problem;
import dev.dibs.server.http.Scope;
import dev.dibs.server.http.Secrets;
import dev.dibs.store.StoreException;
import io.vertx.core.http.HttpMethod;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** What looks after the store as a whole: the audit, the backup, its time and a sweep. */
public final class OpsRoutes {
  static final String AUDIT = "/v1/audit";
  static final String BACKUP = "/v1/backup";

  private static final String BYTES = "application/octet-stream";
  private static final int PART_BYTES = 256 << 10;

  private final Dibs dibs;
  private final Lane backups = new Lane("backup", 1);
  private final Lane sweeps = new Lane("sweep", 1);

  public OpsRoutes(Dibs dibs) {
    this.dibs = dibs;
  }

  /** Adds the routes to one event loop's router. */
  public void mount(Mounts mounts) {
    mounts.add(
        HttpMethod.GET,
        AUDIT,
        Scope.READ,
        exchange ->
            exchange.whenDone(dibs.async().audit(), audit -> exchange.send(200, audit.value())));
    mounts.add(
        HttpMethod.GET,
        BACKUP,
        Scope.ADMIN,
        exchange -> backups.start(exchange, () -> () -> backUp(exchange)));
    mounts.add(
        HttpMethod.GET,
        "/v1/ping",
        Scope.READ,
        exchange ->
            exchange.whenDone(
                dibs.async().ping(), time -> exchange.send(200, Map.of("time", time.value()))));
    mounts.add(
        HttpMethod.POST,
        "/v1/sweeps",
        Scope.ADMIN,
        exchange -> sweeps.start(exchange, () -> () -> sweep(exchange)));
  }

  private Runnable sweep(Exchange exchange) {
    Outcome<Long> swept = dibs.sweep();
    return swept.isDone()
        ? () -> exchange.send(200, Map.of("swept", swept.orThrow()))
        : () -> exchange.refuse(Problem.of(swept));
  }

  private Runnable backUp(Exchange exchange) throws IOException {
    try {
      OutputStream client = new BufferedOutputStream(new Parts(exchange), PART_BYTES);
      try (InputStream copy = copyInFile()) {
        if (copy == null) {
          dibs.backup(client);
        } else {
          copy.transferTo(client);
        }
      }
      client.flush();
      return () -> exchange.send(200, BYTES, new byte[0]);
    } catch (StoreException e) {
      return () -> exchange.refuse(Problem.of(Code.UNAVAILABLE, Secrets.hide(e.getMessage())));
    }
  }

  /**
   * By way of a file, a slow client holds no snapshot open and a failure has a status. Returns null
   * when the disk has no room for one, which is when a backup is needed most.
   */
  private @Nullable InputStream copyInFile() {
    try {
      Path file = Files.createTempFile("dibs-", ".backup");
      try (OutputStream out = Files.newOutputStream(file)) {
        InputStream in = Files.newInputStream(file, StandardOpenOption.DELETE_ON_CLOSE);
        try {
          dibs.backup(out);
          return in;
        } catch (IOException | RuntimeException e) {
          in.close();
          throw e;
        }
      }
    } catch (IOException e) {
      LoggerFactory.getLogger(OpsRoutes.class)
          .warn("A backup goes straight to its client, for want of a file: {}", e.getMessage());
      return null;
    }
  }

  /** Sends each write as a part of the answer, and waits until the client has taken it. */
  private static final class Parts extends OutputStream {
    private final Exchange exchange;

    Parts(Exchange exchange) {
      this.exchange = exchange;
    }

    @Override
    public void write(int oneByte) {
      write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      byte[] part = Arrays.copyOfRange(bytes, offset, offset + length);
      Lane.write(exchange, () -> exchange.sendPart(BYTES, part));
    }
  }
}
