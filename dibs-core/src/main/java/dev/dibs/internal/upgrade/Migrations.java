package dev.dibs.internal.upgrade;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.dibs.internal.Json;
import dev.dibs.store.Decoder;
import dev.dibs.store.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A format version, and the steps that lead to it from every earlier one.
 *
 * <p>Any change to what is stored needs a new version, even a new optional field, because a release
 * refuses a value with a field that it does not know.
 */
public record Migrations(int format, List<Migration> steps) {

  /**
   * What the embedded store, DynamoDB and the backup file share. Format 2 only adds optional fields
   * to values, so it needs no step.
   */
  public static final Migrations SHARED = new Migrations(2, List.of());

  /** Puts the steps in the order of their formats. */
  public Migrations {
    steps = steps.stream().sorted(Comparator.comparingInt(Migration::format)).toList();
  }

  /** Adds a step, and raises the format to the step's if that is later. */
  public Migrations and(Migration step) {
    List<Migration> all = new ArrayList<>(steps);
    all.add(step);
    return new Migrations(Math.max(format, step.format()), all);
  }

  /** Returns what reads the values of a format as this release would have written them. */
  public Decoder decoderOf(int stored) {
    List<Migration> due = after(stored);
    return (key, json, offset, length) -> {
      if (due.stream().noneMatch(step -> step.kinds().contains(key.kind()))) {
        return key.kind().decode(json, offset, length);
      }
      ObjectNode value = Json.read(json, offset, length, ObjectNode.class);
      for (Migration step : due) {
        if (step.kinds().contains(key.kind())) {
          step.edit().accept(key, value);
        }
      }
      return key.kind().decode(Json.bytes(value));
    };
  }

  /** Returns the kinds that have to be written again in a store of a format, in key order. */
  List<Kind> kindsChangedAfter(int stored) {
    return after(stored).stream()
        .flatMap(step -> step.kinds().stream())
        .distinct()
        .sorted(Comparator.comparing(Kind::code))
        .toList();
  }

  private List<Migration> after(int stored) {
    return steps.stream().filter(step -> step.format() > stored).toList();
  }
}
