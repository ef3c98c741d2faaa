package dev.dibs.internal.orders;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dibs.Line;
import dev.dibs.Reason;
import dev.dibs.internal.input.Limits;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.supply.Claim;
import dev.dibs.internal.supply.Offer;
import dev.dibs.internal.supply.Supplies;
import dev.dibs.internal.supply.Want;
import dev.dibs.store.Key;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The lines of a request, as one want for each thing. */
final class Wants {
  private static final String UNITS = "named units an order";
  private static final String LINES = "lines an order";

  private Wants() {}

  /** Validates lines and sums those on the same thing, in the order of first mention. */
  static List<Want> of(List<Line> lines) {
    return of("lines", lines);
  }

  private static List<Want> of(String field, List<Line> lines) {
    if (lines.isEmpty()) {
      throw Refusal.invalid("lines", "must not be empty");
    }
    if (lines.size() == 1) {
      Want want = of(field, 0, lines.get(0));
      Limits.atMost(want.unitsWithNames(), Limits.ORDER_UNITS, UNITS);
      return List.of(want);
    }
    List<Want> each = new ArrayList<>(lines.size());
    long counted = 0;
    long units = 0;
    for (Line line : lines) {
      Want want = of(field, each.size(), line);
      each.add(want);
      counted += want.countsAsLine() ? 1 : 0;
      units += want.unitsWithNames();
    }
    Limits.atMost(counted, Limits.ORDER_LINES, LINES);
    Limits.atMost(units, Limits.ORDER_UNITS, UNITS);
    List<Want> wants = summed(each);
    Limits.atMost(wants.size(), Limits.ORDER_LINES, LINES);
    return wants;
  }

  /** The same for lines in another field, which may be none, with a further check on each. */
  static List<Want> in(String field, List<Line> lines, Consumer<Want> check) {
    return naming(
        field,
        () -> {
          List<Want> wants = lines.isEmpty() ? List.of() : of(field, lines);
          wants.forEach(check);
          return wants;
        });
  }

  /** Sums wants, and blames a field if they clash. */
  static List<Want> summedIn(String field, List<Want> wants) {
    return naming(field, () -> summed(wants));
  }

  private static List<Want> naming(String field, Supplier<List<Want>> wants) {
    try {
      return wants.get();
    } catch (Refusal refusal) {
      throw refusal.reason() instanceof Reason.Invalid invalid
          ? Refusal.invalid(invalid.field().replaceFirst("^lines", field), invalid.problem())
          : refusal;
    }
  }

  /** Refuses summed wants that are more than one order may have. */
  static void requireWithinLimits(List<Want> wants) {
    Limits.atMost(wants.size(), Limits.ORDER_LINES, LINES);
    Limits.atMost(wants.stream().mapToLong(Want::unitsWithNames).sum(), Limits.ORDER_UNITS, UNITS);
  }

  private static Want of(String field, int index, Line line) {
    try {
      return Supplies.want(line).writtenAt(field, index);
    } catch (Refusal refusal) {
      Reason.Invalid invalid = (Reason.Invalid) refusal.reason();
      throw Refusal.invalid("lines[" + index + "]." + invalid.field(), invalid.problem());
    }
  }

  /** Sums the wants that have one id, in the order of first mention. */
  static List<Want> summed(List<Want> wants) {
    Map<Key, List<Want>> byId = new LinkedHashMap<>();
    for (Want want : wants) {
      byId.computeIfAbsent(want.id(), id -> new ArrayList<>()).add(want);
    }
    return byId.values().stream()
        .map(same -> same.size() == 1 ? same.get(0) : same.get(0).sum(same))
        .toList();
  }

  /** Returns the wants in a form that does not depend on their order. */
  static List<?> meaning(List<Want> wants) {
    return wants.stream().sorted(Comparator.comparing(Want::id)).map(Want::meaning).toList();
  }

  static boolean commute(List<Want> wants) {
    for (Want want : wants) {
      if (!want.commutes()) {
        return false;
      }
    }
    return true;
  }

  static boolean clash(List<Want> wants) {
    for (Want want : wants) {
      if (want.clashes()) {
        return true;
      }
    }
    return false;
  }

  static int weight(List<Want> wants) {
    int weight = 0;
    for (Want want : wants) {
      weight += want.weight();
    }
    return weight;
  }

  /** Returns the position of the claim that a want is about, or -1. */
  static int indexIn(List<Claim> claims, Want want) {
    for (int i = 0; i < claims.size(); i++) {
      if (claims.get(i).answers(want)) {
        return i;
      }
    }
    return -1;
  }

  /** Names what taking a want will need. Parts and allowances show once the thing is loaded. */
  static void load(Keys keys, Want want, @Nullable String buyer) {
    for (Want part : loadAlone(keys, want, buyer)) {
      loadAlone(keys, part, buyer);
    }
  }

  /** Returns the thing's parts, if it is loaded. */
  @CanIgnoreReturnValue
  private static List<Want> loadAlone(Keys keys, Want want, @Nullable String buyer) {
    want.load(keys);
    Offer offer = keys.peek(want.key(), Offer.class);
    if (offer == null) {
      return List.of();
    }
    BuyerLimit limit = BuyerLimit.of(want.key(), offer);
    if (limit != null && buyer != null) {
      limit.load(keys, buyer);
    }
    return offer.uses();
  }
}
