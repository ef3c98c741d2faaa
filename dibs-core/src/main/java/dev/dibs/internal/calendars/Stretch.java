package dev.dibs.internal.calendars;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import dev.dibs.internal.kinds.Descriptor;
import dev.dibs.store.Entity;
import dev.dibs.store.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * What is booked over a page of days, or over the minutes of one day, and the capacities set there.
 *
 * @param steps in order. Each lasts until the next, and differs from the one before it
 * @param detailed in a page, a bit for each day that has a stretch of its own
 */
public record Stretch(List<Step> steps, @JsonInclude(JsonInclude.Include.NON_DEFAULT) int detailed)
    implements Entity {
  public static final Descriptor KIND =
      Descriptor.of('f', "stretch", Stretch.class)
          .size(Kind.Size.MEDIUM)
          .auditedBy(CalendarAudit::enterStretches)
          .build();

  /** The capacity of a step that has none of its own. */
  static final long UNSET = -1;

  static final Stretch EMPTY = new Stretch(List.of(new Step(0, 0, UNSET)), 0);

  /** The figures from so many minutes after the start of the stretch. */
  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  @JsonPropertyOrder({"at", "booked", "capacity"})
  public record Step(int at, long booked, long capacity) {
    Step plus(long units) {
      return new Step(at, booked + units, capacity);
    }

    Step withCapacity(long units) {
      return new Step(at, booked, units);
    }

    private Step startingAt(int minute) {
      return minute == at ? this : new Step(minute, booked, capacity);
    }
  }

  /** Returns the most that a stretch of so many steps weighs. */
  static int weightOf(int steps) {
    return 50 + 32 * steps;
  }

  /** Returns where a step ends, in a stretch of this length. */
  int endOf(int step, int length) {
    return step + 1 < steps.size() ? steps.get(step + 1).at : length;
  }

  /** Returns the stretch with its figures changed between two of its minutes. */
  Stretch edited(int from, int to, int length, UnaryOperator<Step> change) {
    List<Step> next = new ArrayList<>(steps.size() + 2);
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      int end = endOf(i, length);
      if (step.at < from) {
        append(next, step);
      }
      if (step.at < to && from < end) {
        append(next, change.apply(step.startingAt(Math.max(step.at, from))));
      }
      if (to < end) {
        append(next, step.startingAt(Math.max(step.at, to)));
      }
    }
    return new Stretch(Collections.unmodifiableList(next), detailed);
  }

  private static void append(List<Step> steps, Step step) {
    Step last = steps.isEmpty() ? null : steps.get(steps.size() - 1);
    if (last == null || last.booked != step.booked || last.capacity != step.capacity) {
      steps.add(step);
    }
  }

  Stretch withDetail(int day, boolean exists) {
    return new Stretch(steps, exists ? detailed | (1 << day) : detailed & ~(1 << day));
  }

  @Override
  public int weight() {
    return weightOf(steps.size());
  }
}
