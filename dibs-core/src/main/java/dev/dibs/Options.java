package dev.dibs;

import dev.dibs.internal.rules.Command;
import dev.dibs.internal.rules.IfMatch;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a caller has put on a call besides its arguments. */
record Options(
    @Nullable String idempotencyKey, @Nullable String ifMatch, @Nullable String ifNoneMatch) {
  static final Options NONE = new Options(null, null, null);

  Options withKey(@Nullable String key) {
    return new Options(key, ifMatch, ifNoneMatch);
  }

  /** Builds an action whose command checks the tags itself. */
  <T> Action<T> tagged(Function<IfMatch, Command<T>> builder) {
    return Action.of(idempotencyKey, () -> builder.apply(IfMatch.of(ifMatch, ifNoneMatch)));
  }

  /** Builds a write that only ever makes its subject, so that no tag could match. */
  <T> Action<T> creating(Function<IfMatch, Command<T>> builder) {
    return ifMatch == null ? tagged(builder) : misplaced("ifMatch");
  }

  /** Builds a write on something that has no tag to match. */
  <T> Action<T> untagged(Supplier<Command<T>> builder) {
    if (ifMatch == null && ifNoneMatch == null) {
      return Action.of(idempotencyKey, builder);
    }
    return misplaced(ifMatch != null ? "ifMatch" : "ifNoneMatch");
  }

  private static <T> Action<T> misplaced(String option) {
    return Action.refused(new Reason.Invalid(option, "does not apply to this operation"));
  }

  /** Builds a read, which needs no option. */
  static <T> Action<T> read(Supplier<Command<T>> builder) {
    return Action.of(null, builder);
  }
}
