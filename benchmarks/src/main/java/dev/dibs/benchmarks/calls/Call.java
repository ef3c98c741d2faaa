package dev.dibs.benchmarks.calls;

import dev.dibs.Dibs;
import dev.dibs.Outcome;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One operation, spelled for Java and for HTTP.
 *
 * @param route a method and a path under {@code /v1}
 * @param body JSON with single quotes, which keeps the table readable
 * @param key its idempotency key, if it has one
 */
public record Call(
    String name,
    Function<Dibs, Outcome<?>> java,
    String route,
    String body,
    @Nullable String key) {}
