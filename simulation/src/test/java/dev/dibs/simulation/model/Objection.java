package dev.dibs.simulation.model;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dibs.Code;
import dev.dibs.Reason;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** All the reasons for which Dibs may refuse a request. */
final class Objection extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Map<Code, List<Object>> details = new EnumMap<>(Code.class);

  Objection() {
    super(null, null, false, false);
  }

  @CanIgnoreReturnValue
  List<Object> add(Code code) {
    return details.computeIfAbsent(code, unused -> new ArrayList<>());
  }

  boolean stands() {
    return !details.isEmpty();
  }

  boolean allows(Reason reason) {
    List<Object> expected = details.get(reason.code());
    if (expected == null) {
      return !stands() && reason.code() == Code.NONE;
    }
    if (reason instanceof Reason.Cancelled cancelled) {
      List<Reason> reasons = cancelled.reasons();
      return reasons.size() == expected.size()
          && IntStream.range(0, reasons.size())
              .allMatch(i -> ((Objection) expected.get(i)).allows(reasons.get(i)));
    }
    if (reason instanceof Reason.OutOfStock shortages
        && !same(shortages.units(), details.getOrDefault(Code.UNIT_TAKEN, List.of()))) {
      return false;
    }
    if (reason instanceof Reason.UnitsTaken && details.containsKey(Code.OUT_OF_STOCK)) {
      return false;
    }
    List<?> given =
        reason instanceof Reason.OutOfStock shortages
            ? shortages.lines()
            : reason instanceof Reason.UnitsTaken taken ? taken.units() : List.of();
    return same(given, expected);
  }

  private static boolean same(List<?> given, List<?> expected) {
    return given.size() == expected.size() && given.containsAll(expected);
  }

  @Override
  public String getMessage() {
    return details.toString();
  }
}
