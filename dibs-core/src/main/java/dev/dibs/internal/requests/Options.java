package dev.dibs.internal.requests;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a caller has put on a call besides its request. */
public record Options(
    @Nullable String idempotencyKey, @Nullable String ifMatch, @Nullable String ifNoneMatch) {
  public static final Options NONE = new Options(null, null, null);

  public Options withKey(@Nullable String key) {
    return Objects.equals(key, idempotencyKey) ? this : new Options(key, ifMatch, ifNoneMatch);
  }
}
