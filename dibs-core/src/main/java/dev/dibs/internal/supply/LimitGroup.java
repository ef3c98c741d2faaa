package dev.dibs.internal.supply;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dibs.internal.Json;
import dev.dibs.internal.kinds.Descriptor;
import dev.dibs.internal.rules.Txn;
import dev.dibs.store.Entity;
import dev.dibs.store.Key;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/**
 * The items and pools that came into or left a group after they had sold under a limit. An order
 * line stays with the limit that it was placed under, so this says where else to look for the
 * group's lines, and which of its own to leave out. Members go by the names of their own limits.
 *
 * @param joined for a member, the other limits that it has sold under
 */
public record LimitGroup(NavigableMap<String, List<String>> joined, NavigableSet<String> left)
    implements Entity {
  public static final Descriptor KIND = Descriptor.of('g', "limit_group", LimitGroup.class).build();

  /** A group that nothing has come into or left. */
  public static final LimitGroup UNMOVED = new LimitGroup(new TreeMap<>(), new TreeSet<>());

  // What the rest of an order of one line takes of a commit.
  private static final int ORDER_KEYS = 8;
  private static final int ORDER_BYTES = 20_000;

  /** Returns the key of a group. */
  public static Key key(String group) {
    return Key.of(KIND, group);
  }

  /**
   * Takes what buyers have of a member along to its new limit, and returns the terms to store.
   *
   * @param sold whether buyers have any of its units
   */
  public static Terms carryOver(Txn txn, String member, boolean sold, Terms old, Terms next) {
    String before = old.limitName(member);
    String after = next.limitName(member);
    if (Objects.equals(before, after) && Objects.equals(old.limitGroup(), next.limitGroup())) {
      return next;
    }
    Set<String> former = new LinkedHashSet<>();
    if (sold) {
      former.addAll(old.formerLimits());
      if (before != null) {
        former.add(before);
      }
    }
    if (old.limitGroup() != null) {
      boolean leaves = former.contains(old.limitOrOwn(member));
      edit(txn, old.limitGroup(), group -> group.with(member, List.of(), leaves));
    }
    List<String> others = former.stream().filter(n -> !n.equals(next.limitOrOwn(member))).toList();
    LimitGroup limit =
        next.limitGroup() == null
            ? UNMOVED.with(member, others, false)
            : edit(txn, next.limitGroup(), group -> group.with(member, others, false));
    txn.admit(ORDER_KEYS + limit.otherLimits().size(), ORDER_BYTES + limit.weight());
    return next.withFormerLimits(after == null ? List.copyOf(former) : others);
  }

  @CanIgnoreReturnValue
  private static LimitGroup edit(Txn txn, String name, UnaryOperator<LimitGroup> change) {
    LimitGroup old = Objects.requireNonNullElse(txn.get(key(name), LimitGroup.class), UNMOVED);
    LimitGroup next = change.apply(old);
    if (!next.equals(old)) {
      txn.put(key(name), next);
    }
    return next;
  }

  /** Returns the same as a group would say for a member that is under its own limit. */
  public static LimitGroup ofOne(String member, Terms terms) {
    return terms.formerLimits().isEmpty()
        ? UNMOVED
        : UNMOVED.with(member, terms.formerLimits(), false);
  }

  private LimitGroup with(String member, List<String> others, boolean hasLeft) {
    NavigableMap<String, List<String>> nextJoined = new TreeMap<>(joined);
    nextJoined.compute(member, (same, old) -> others.isEmpty() ? null : others);
    NavigableSet<String> nextLeft = new TreeSet<>(left);
    if (hasLeft) {
      nextLeft.add(member);
    } else {
      nextLeft.remove(member);
    }
    return new LimitGroup(nextJoined, nextLeft);
  }

  /** Returns the limits that members have sold under besides this one. */
  public List<String> otherLimits() {
    return joined.isEmpty()
        ? List.of()
        : joined.values().stream().flatMap(List::stream).distinct().toList();
  }

  @Override
  public int weight() {
    int weight = 40 + Json.weight(left);
    for (Map.Entry<String, List<String>> member : joined.entrySet()) {
      weight += Json.weight(member.getKey()) + Json.weight(member.getValue());
    }
    return weight;
  }
}
