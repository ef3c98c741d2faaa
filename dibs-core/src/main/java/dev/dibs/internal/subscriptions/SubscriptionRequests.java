package dev.dibs.internal.subscriptions;

import dev.dibs.Page;
import dev.dibs.Paging;
import dev.dibs.SubscriptionStatus;
import dev.dibs.internal.requests.ActionRequest;
import dev.dibs.internal.requests.Listing;
import dev.dibs.internal.requests.Op;
import dev.dibs.internal.rules.Command;
import dev.dibs.internal.rules.Pages;
import dev.dibs.internal.rules.Query;
import dev.dibs.store.Key;
import dev.dibs.store.Range;
import org.jspecify.annotations.Nullable;

/** The operations and lists on subscriptions. */
public final class SubscriptionRequests {
  private SubscriptionRequests() {}

  @Op(
      name = "openSubscription",
      summary = "Make a subscription, unless it exists",
      routes = "POST /subscriptions/{name}/open",
      example = "{'name': 'mail'}")
  public record Open(String name, @Nullable String cursor)
      implements ActionRequest.Untagged<SubscriptionStatus> {
    @Override
    public Command<SubscriptionStatus> command() {
      return new OpenSubscription(name, cursor);
    }
  }

  @Op(
      name = "advanceSubscription",
      summary = "Save a subscription's cursor, with the token of its lease",
      routes = "POST /subscriptions/{name}/advance",
      example = "{'name': 'mail', 'token': 0, 'cursor': '1-0'}",
      exampleAfter = "openSubscription")
  public record Advance(String name, long token, String cursor)
      implements ActionRequest.Untagged<SubscriptionStatus> {
    @Override
    public Command<SubscriptionStatus> command() {
      return new AdvanceSubscription(name, token, cursor);
    }
  }

  @Op(
      name = "getSubscription",
      summary = "Read a subscription",
      routes = "GET /subscriptions/{name}",
      example = "{'name': 'mail'}",
      exampleAfter = "openSubscription")
  public record Get(String name) implements ActionRequest.Read<SubscriptionStatus> {
    @Override
    public Command<SubscriptionStatus> command() {
      return new GetSubscription(name);
    }
  }

  @Op(
      name = "deleteSubscription",
      summary = "Forget a subscription",
      routes = "DELETE /subscriptions/{name}",
      needs = Op.Needs.ADMIN,
      example = "{'name': 'mail'}",
      exampleAfter = "openSubscription")
  public record Delete(String name) implements ActionRequest.Untagged<SubscriptionStatus> {
    @Override
    public Command<SubscriptionStatus> command() {
      return new DeleteSubscription(name);
    }
  }

  @Op(
      name = "listSubscriptions",
      summary = "List the subscriptions by name",
      routes = "GET /subscriptions",
      list = "subscriptions",
      example = "{'limit': 10}")
  public record ListSubscriptions(Paging paging) implements Listing<SubscriptionStatus> {
    @Override
    public Query<Page<SubscriptionStatus>> query() {
      return lookup -> {
        Key after = Pages.after(paging, name -> Key.of(SubscriptionState.KIND, name));
        Range all = new Range.Prefixed(SubscriptionState.KIND, "", after, false);
        return Pages.map(
            Pages.scan(lookup.source(), all, paging, Key::path),
            entry -> ((SubscriptionState) entry.value()).view(entry.key()));
      };
    }
  }
}
