package dev.dibs.internal.orders;

import dev.dibs.Code;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.supply.LimitGroup;
import dev.dibs.internal.supply.Offer;
import dev.dibs.internal.supply.Terms;
import dev.dibs.store.Key;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The per-buyer limit that a thing is under now.
 *
 * @param thing its name, such as the sku
 * @param member the name of the limit that the thing has to itself
 * @param name of the limit that new lines are placed under: that, or its group's
 */
record BuyerLimit(String thing, Terms terms, String member, String name, long most) {

  /** Returns the limit of a thing, or null if it has none. */
  static @Nullable BuyerLimit of(Key key, Offer offer) {
    Terms terms = offer.terms();
    Long most = terms.perBuyerLimit();
    if (most == null) {
      return null;
    }
    String member = offer.ownLimit(key.path());
    return new BuyerLimit(key.path(), terms, member, terms.limitOrOwn(member), most);
  }

  /** Names what {@link #require} will need. Most buyers are new to a limit. */
  void load(Keys keys, String buyer) {
    keys.expectAbsent(Allowance.key(buyer, name));
    String group = terms.limitGroup();
    LimitGroup moves =
        group == null
            ? LimitGroup.ofOne(member, terms)
            : keys.peek(LimitGroup.key(group), LimitGroup.class);
    if (moves != null) {
      for (String other : moves.otherLimits()) {
        keys.expectAbsent(Allowance.key(buyer, other));
      }
    }
  }

  /** Refuses if the buyer has more than the limit allows of all that is under it. */
  void require(Txn txn, String buyer) {
    long used = used(name, moves(txn), limit -> Allowance.of(txn, buyer, limit));
    if (used > most) {
      throw new Refusal(
          Code.BUYER_LIMIT,
          "'" + thing + "' is limited to " + most + " a buyer, and this would make " + used);
    }
  }

  /** Returns what counts against the limit with this name, given a buyer's allowances by name. */
  static long used(String name, LimitGroup moves, Function<String, Allowance> allowances) {
    long used = allowances.apply(name).usedWithout(moves.left()::contains);
    for (String other : moves.otherLimits()) {
      used += allowances.apply(other).usedWithout(m -> !moves.joined().containsKey(m));
    }
    return used;
  }

  private LimitGroup moves(Txn txn) {
    if (terms.limitGroup() == null) {
      return LimitGroup.ofOne(member, terms);
    }
    Key key = LimitGroup.key(terms.limitGroup());
    LimitGroup stored = txn.get(key, LimitGroup.class);
    if (stored != null) {
      return stored;
    }
    // Only what exists is cached, and every later sale would have to load the key.
    txn.put(key, LimitGroup.UNMOVED);
    return LimitGroup.UNMOVED;
  }
}
