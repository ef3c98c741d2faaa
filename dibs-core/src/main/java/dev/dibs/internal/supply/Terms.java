package dev.dibs.internal.supply;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.dibs.Code;
import dev.dibs.Use;
import dev.dibs.internal.Json;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.rules.Txn;
import dev.dibs.store.Key;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The settings of a thing that orders take.
 *
 * @param formerLimits the per-buyer limits that it has sold under, other than the present one
 * @param uses the parts that each unit sold also takes, each once
 * @param untracked whether it sells and ships whatever is on hand
 * @param awaited null unless orders wait for it. Sales rely on the settings, so none misses this
 * @param spread what an item keeps of its locations, if it has any
 */
public record Terms(
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) long safetyStock,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) long backorderLimit,
    @Nullable Long lowStockAt,
    @Nullable Long perBuyerLimit,
    @Nullable String limitGroup,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean paused,
    @Nullable Instant opensAt,
    @Nullable Instant closesAt,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        List<String> formerLimits,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY) List<Use> uses,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean untracked,
    @Nullable Spread spread,
    @Nullable Awaited awaited) {
  /** The mark of a thing that has a waiting list. */
  public enum Awaited {
    YES,
    /** Units may have come free, and the list has not heard of it. */
    STIRRED
  }

  private static final String GROUP = "group:";

  public static final Terms DEFAULT =
      new Terms(0, 0, null, null, null, false, null, null, List.of(), List.of(), false, null, null);

  /** Returns at least as many bytes as the settings take. */
  public int weight() {
    int weight = 280 + Json.weight(limitGroup) + Json.weight(formerLimits);
    for (int i = 0; i < uses.size(); i++) {
      weight += 50 + Json.weight(uses.get(i).sku());
    }
    return spread == null ? weight : weight + spread.weight();
  }

  /** Returns the name of the group's limit or, outside a group, {@code own}. */
  public String limitOrOwn(String own) {
    return limitGroup == null ? own : GROUP + limitGroup;
  }

  /** Returns the group that the name of a limit stands for, or null if it is a thing's own. */
  public static @Nullable String groupOf(String limit) {
    return limit.startsWith(GROUP) ? limit.substring(GROUP.length()) : null;
  }

  /** Returns the name of the limit that new lines are placed under, if there is one. */
  @Nullable String limitName(String own) {
    return perBuyerLimit == null ? null : limitOrOwn(own);
  }

  Terms withFormerLimits(List<String> names) {
    return new Terms(
        safetyStock,
        backorderLimit,
        lowStockAt,
        perBuyerLimit,
        limitGroup,
        paused,
        opensAt,
        closesAt,
        names,
        uses,
        untracked,
        spread,
        awaited);
  }

  /** Returns the terms of an item with other locations, or with none. */
  public Terms withSpread(@Nullable Spread next) {
    return new Terms(
        safetyStock,
        backorderLimit,
        lowStockAt,
        perBuyerLimit,
        limitGroup,
        paused,
        opensAt,
        closesAt,
        formerLimits,
        uses,
        untracked,
        next,
        awaited);
  }

  /** Returns the terms with another mark, or with none. */
  public Terms withAwaited(@Nullable Awaited mark) {
    return new Terms(
        safetyStock,
        backorderLimit,
        lowStockAt,
        perBuyerLimit,
        limitGroup,
        paused,
        opensAt,
        closesAt,
        formerLimits,
        uses,
        untracked,
        spread,
        mark);
  }

  /** Says that a change may have made more of the thing at a key available. */
  public void wakeWaiters(Txn txn, Key thing) {
    if (awaited != null) {
      txn.wake(thing);
    }
  }

  /** Tells whether units may be taken at a time. */
  public boolean onSaleAt(long time) {
    return !paused
        && (opensAt == null || opensAt.toEpochMilli() <= time)
        && (closesAt == null || time < closesAt.toEpochMilli());
  }

  /** Refuses unless {@code name} may be taken from now. */
  public void requireOnSale(Txn txn, String name) {
    String why = null;
    if (paused) {
      why = "is paused";
    } else if (opensAt != null && txn.now() < opensAt.toEpochMilli()) {
      why = "goes on sale at " + opensAt;
    } else if (closesAt != null && txn.reached(closesAt.toEpochMilli())) {
      why = "was on sale until " + closesAt;
    }
    if (why != null) {
      throw new Refusal(Code.NOT_ON_SALE, "'" + name + "' " + why);
    }
  }
}
