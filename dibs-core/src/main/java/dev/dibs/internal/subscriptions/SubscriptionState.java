package dev.dibs.internal.subscriptions;

import dev.dibs.SubscriptionStatus;
import dev.dibs.internal.Json;
import dev.dibs.internal.input.Check;
import dev.dibs.internal.input.Limits;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.kinds.Descriptor;
import dev.dibs.store.Entity;
import dev.dibs.store.Key;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A subscription as it is stored. */
public record SubscriptionState(@Nullable String cursor, long savedAt) implements Entity {
  public static final Descriptor KIND =
      Descriptor.of('s', "subscription", SubscriptionState.class).build();

  private static final String LEASES = "dibs.subscriptions/";
  private static final int NAME_BYTES = Limits.NAME_BYTES - LEASES.length();

  static Key key(String name) {
    String checked = Check.name("name", name);
    if (checked.getBytes(StandardCharsets.UTF_8).length > NAME_BYTES) {
      throw Refusal.invalid("name", "must be at most " + NAME_BYTES + " bytes of UTF-8");
    }
    return Key.of(KIND, checked);
  }

  /** Returns the name of the lease that a subscription's readers take turns with. */
  static String leaseOf(String name) {
    return LEASES + name;
  }

  SubscriptionStatus view(Key key) {
    return new SubscriptionStatus(key.path(), cursor, Instant.ofEpochMilli(savedAt));
  }

  @Override
  public int weight() {
    return 60 + Json.weight(cursor);
  }
}
