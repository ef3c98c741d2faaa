package dev.dibs.internal.orders;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.dibs.internal.Json;
import dev.dibs.internal.kinds.Descriptor;
import dev.dibs.internal.rules.Txn;
import dev.dibs.store.Entity;
import dev.dibs.store.Key;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * How many units one buyer holds or has bought in lines that were placed under one per-buyer limit.
 *
 * @param shares under a group's limit, how many of them are of each member. Format 1 kept none, so
 *     they may add up to less than {@code used}
 */
public record Allowance(
    long used,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        Map<String, Long> shares)
    implements Entity {
  public static final Descriptor KIND =
      Descriptor.of('a', "allowance", Allowance.class)
          .auditedBy(OrderAudit::enterAllowances)
          .build();

  static final Allowance UNUSED = new Allowance(0);

  /** An allowance that is not divided among members. */
  public Allowance(long used) {
    this(used, Map.of());
  }

  /** Returns the key of a buyer's use of the limit with this name. */
  public static Key key(String buyer, String name) {
    return Key.of(KIND, buyer, name);
  }

  static Allowance of(Txn txn, String buyer, String name) {
    Allowance found = txn.get(key(buyer, name), Allowance.class);
    return found == null ? UNUSED : found;
  }

  /** Adds units of a member to what a buyer has used of the limit with this name. */
  static void add(Txn txn, String buyer, String name, String member, long units) {
    if (units == 0) {
      return;
    }
    Allowance old = of(txn, buyer, name);
    if (old.used + units == 0) {
      txn.delete(key(buyer, name));
      return;
    }
    Map<String, Long> shares = old.shares;
    if (!name.equals(member)) {
      long share = shares.getOrDefault(member, 0L) + units;
      shares = new TreeMap<>(shares);
      shares.compute(member, (same, before) -> share > 0 ? share : null);
    }
    txn.put(key(buyer, name), new Allowance(old.used + units, shares));
  }

  /** Returns what is used, less the shares of some members. */
  long usedWithout(Predicate<String> members) {
    long rest = used;
    for (Map.Entry<String, Long> share : shares.entrySet()) {
      rest -= members.test(share.getKey()) ? share.getValue() : 0;
    }
    return rest;
  }

  @Override
  public int weight() {
    return shares.isEmpty() ? 32 : 48 + 20 * shares.size() + Json.weight(shares.keySet());
  }

  @Override
  public boolean worthCaching() {
    return false;
  }
}
