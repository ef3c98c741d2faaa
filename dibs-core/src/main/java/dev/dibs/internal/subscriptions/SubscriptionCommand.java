package dev.dibs.internal.subscriptions;

import com.fasterxml.jackson.databind.JsonNode;
import dev.dibs.Done;
import dev.dibs.SubscriptionStatus;
import dev.dibs.internal.Json;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.log.Cursor;
import dev.dibs.internal.rules.Command;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.Txn;
import dev.dibs.store.Key;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the commands on one subscription share. */
abstract class SubscriptionCommand implements Command<SubscriptionStatus> {
  final Key key;
  private final String operation;

  SubscriptionCommand(String operation, String name) {
    this.operation = operation;
    this.key = SubscriptionState.key(name);
  }

  static String checked(String cursor) {
    try {
      return Cursor.parse(cursor).toString();
    } catch (Refusal malformed) {
      throw Refusal.invalid("cursor", "is not a cursor of the feed");
    }
  }

  final SubscriptionStatus stored(Txn txn) {
    return txn.require(key, SubscriptionState.class).view(key);
  }

  final Done<SubscriptionStatus> save(Txn txn, @Nullable String cursor) {
    SubscriptionState saved = new SubscriptionState(cursor, txn.now());
    txn.put(key, saved);
    return Done.changed(saved.view(key));
  }

  @Override
  public void load(Keys keys) {
    keys.need(key);
  }

  @Override
  public List<?> meaning() {
    return List.of(key.path());
  }

  @Override
  public final String name() {
    return operation;
  }

  @Override
  public final SubscriptionStatus restore(JsonNode view) {
    return Json.read(view, SubscriptionStatus.class);
  }
}
