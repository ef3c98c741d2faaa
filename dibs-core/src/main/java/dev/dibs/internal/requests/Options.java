package dev.dibs.internal.requests;

import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.rules.IfMatch;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a caller has put on a call besides its request. */
public record Options(
    @Nullable String idempotencyKey, @Nullable String ifMatch, @Nullable String ifNoneMatch) {
  public static final Options NONE = new Options(null, null, null);

  public Options withKey(@Nullable String key) {
    return Objects.equals(key, idempotencyKey) ? this : new Options(key, ifMatch, ifNoneMatch);
  }

  /**
   * Tells whether the caller has said that they know the version with this tag.
   *
   * @throws Refusal if the list of tags is malformed
   */
  public boolean rulesOut(String tag) {
    return IfMatch.of(null, ifNoneMatch).rulesOut(tag);
  }
}
