package dev.dibs.internal.supply;

import dev.dibs.Line;
import dev.dibs.Page;
import dev.dibs.internal.audit.Books;
import dev.dibs.internal.notes.Note;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.Query;
import dev.dibs.internal.rules.Txn;
import dev.dibs.store.Key;
import dev.dibs.store.Kind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One kind of thing that orders take. It moves its own entries and nothing else: states, deadlines,
 * replays, per-buyer limits and parts are the order's business, and work alike for every kind.
 *
 * <p>It has no state, is listed as a service for {@link Supplies}, and is only given its own wants,
 * offers and claims. For sales to commute it reads totals {@link Txn#roughly} and says what it
 * {@linkplain Txn#rely relies} on. Whatever may make more available, in an order or not,
 * {@linkplain Terms#wakeWaiters wakes the waiters}.
 */
public interface Supply {

  /** Returns the kind of its {@link Offer}s. */
  Kind kind();

  /** Validates a line of this kind. Returns null for a line of another. */
  @Nullable Want want(Line line);

  /** Returns the types of its claims' details, by the field that each is stored in. */
  default Map<String, Class<? extends Claim.Detail>> storedDetails() {
    return Map.of();
  }

  /** Returns the detail of a claim that is stored without one. Only one supply has it. */
  default Claim.@Nullable Detail impliedDetail() {
    return null;
  }

  /** Reads the thing at a key for a sale, or refuses. */
  Offer offer(Txn txn, Key key);

  /**
   * Makes the choices that depend on the whole order, such as one place that can serve every line.
   * It sees the wants and claims of all kinds, and returns the same wants in the same order, its
   * own replaced by ones that carry the choice.
   *
   * @param split false if one place must serve them all
   */
  default List<Want> allocate(Txn txn, List<Want> wants, List<Claim> held, boolean split) {
    return wants;
  }

  /** Tells the step what is lacking for a want, of which the order may have some already. */
  void check(OrderStep step, Offer offer, Want want, @Nullable Claim had);

  /**
   * Turns what the order had into what it wants, once every want has passed its check.
   *
   * @param allowance for the claim to keep
   */
  Claim take(OrderStep step, Want want, @Nullable Claim had, @Nullable String allowance);

  /** Returns a claim that takes nothing, from which {@link Claim#asked} gets a waiter's want. */
  Claim wish(Offer offer, Want want, @Nullable String allowance);

  /** Puts all that is held back on sale. */
  void release(OrderStep step, Claim held);

  /**
   * Says that a hold, which lasts no longer than this, could not end if this claim came to need one
   * more key in a commit.
   */
  default void keepSmall(Txn txn, Claim held, long until) {}

  /** Names what {@link #confirm} will need. */
  default void loadConfirmation(Keys keys, String orderId, Claim held) {}

  /** Buys all that is held. Inside a caller's transaction it must lock nothing that others buy. */
  void confirm(OrderStep step, Claim held);

  /** Returns what to ask for in place of a want that an expired claim covered. */
  default Want again(Txn txn, Want want, Claim expired) {
    return want;
  }

  /** Tells the step what is lacking to {@link #fulfil} a portion. */
  default void checkFulfilment(OrderStep step, Claim bought, Want portion) {}

  /** Ships, refunds or takes back a portion of a claim, and returns the claim's next detail. */
  Claim.Detail fulfil(OrderStep step, Claim bought, Want portion);

  /**
   * Returns the ids of all orders that hold some of a thing, and maybe more, if it can find them
   * faster than a search through all holds.
   */
  default Optional<Set<String>> holders(Query.Lookup lookup, Key key) {
    return Optional.empty();
  }

  /**
   * Returns a bounded stretch of the orders that have taken some of a thing, oldest first. It may
   * leave out those that have nothing held or unshipped. Only items are asked.
   */
  default Page<Taker> takers(Query.Lookup lookup, Key key, @Nullable String after) {
    throw new UnsupportedOperationException("cannot list the orders of " + key);
  }

  /** An order, with the cursor of those that follow it. */
  record Taker(String orderId, String cursor) {}

  /** Enters what some claims of held and confirmed orders add to its totals. */
  void audit(Books books, List<Owned> claims);

  /**
   * Takes back from {@link #audit} what the totals at a key do not show until a note is settled.
   * Returns how many units the note should have by the claim.
   */
  long auditNote(Books books, Claim claim, Key totals, Note.Step step, long stamp);

  /**
   * A claim with what an audit needs of its order.
   *
   * @param bought false while it is only held
   * @param stamp of the order's entry
   */
  record Owned(Claim claim, String orderId, boolean bought, long stamp) {}
}
