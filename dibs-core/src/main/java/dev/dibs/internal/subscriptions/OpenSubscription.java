package dev.dibs.internal.subscriptions;

import dev.dibs.Done;
import dev.dibs.SubscriptionStatus;
import dev.dibs.internal.rules.Txn;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes a subscription, or leaves the one that exists as it is. */
final class OpenSubscription extends SubscriptionCommand {
  private final @Nullable String cursor;

  OpenSubscription(String name, @Nullable String cursor) {
    super("openSubscription", name);
    this.cursor = cursor == null ? null : checked(cursor);
  }

  @Override
  public Done<SubscriptionStatus> decide(Txn txn) {
    return txn.get(key, SubscriptionState.class) == null
        ? save(txn, cursor)
        : Done.unchanged(stored(txn));
  }

  @Override
  public List<?> meaning() {
    return Arrays.asList(key.path(), cursor);
  }

  @Override
  public List<?> parts() {
    return List.of("name", "cursor");
  }
}
