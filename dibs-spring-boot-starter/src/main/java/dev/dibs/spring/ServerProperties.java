package dev.dibs.spring;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The {@code dibs.*} properties of an application that calls a Dibs server.
 *
 * @param url URLs of the Dibs servers to call in place of a store, the preferred one first.
 * @param token Bearer token for the servers.
 * @param sslBundle Name of the SSL bundle whose certificates to trust in place of the JVM's.
 * @param attemptTimeout How long to wait for a silent server before trying again. By default half
 *     of dibs.timeout.
 */
@ConfigurationProperties("dibs")
record ServerProperties(
    @DefaultValue List<String> url,
    @Nullable String token,
    @Nullable String sslBundle,
    @Nullable Duration attemptTimeout) {
  /** Leaves the token out. */
  @Override
  public String toString() {
    return "ServerProperties" + url;
  }
}
