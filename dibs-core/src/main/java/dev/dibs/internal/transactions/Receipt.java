package dev.dibs.internal.transactions;

import dev.dibs.Done;
import dev.dibs.internal.Json;
import dev.dibs.internal.kinds.Descriptor;
import dev.dibs.internal.kinds.Duty;
import dev.dibs.internal.kinds.Timing;
import dev.dibs.internal.rules.Discard;
import dev.dibs.store.Entity;
import dev.dibs.store.Kind;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The first answer given under an idempotency key.
 *
 * @param fingerprint a hash of what the request meant
 * @param outline see {@link Outline}; format 1 kept none
 * @param view the answer as JSON
 */
public record Receipt(
    String fingerprint, @Nullable String outline, Done.Effect effect, String view, long expiresAt)
    implements Entity {
  public static final Descriptor KIND =
      Descriptor.of('k', "receipt", Receipt.class)
          .habit(Kind.Habit.BY_ID)
          .size(Kind.Size.LARGE)
          .duty(Duty.every(Duration.ofSeconds(10), Timing.EARLIEST, Discard::new))
          .build();

  @Override
  public int weight() {
    return 120 + Json.weight(outline) + Json.weight(view);
  }

  @Override
  public long due() {
    return expiresAt;
  }

  @Override
  public boolean worthCaching() {
    return false;
  }
}
