package dev.dibs.client;

import java.time.Duration;
import java.util.List;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** What the builder was told. */
record Config(
    List<String> urls,
    @Nullable String token,
    @Nullable SSLContext sslContext,
    Duration timeout,
    Duration attemptTimeout,
    int maxQueued,
    Reports reports) {}
