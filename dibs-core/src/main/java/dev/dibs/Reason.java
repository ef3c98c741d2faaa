package dev.dibs;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Why a call was refused. */
public sealed interface Reason {

  /** Returns the kind of refusal. */
  Code code();

  /** Returns a sentence for people. */
  String message();

  /** A refusal that has no details beyond its code and message. */
  record Plain(Code code, String message) implements Reason {}

  /** The request is malformed; {@code field} names the part at fault. */
  record Invalid(String field, String problem) implements Reason {
    @Override
    public Code code() {
      return Code.INVALID_REQUEST;
    }

    @Override
    public String message() {
      return field + " " + problem;
    }
  }

  /** There is no {@code kind} (item, order, pool, unit and so on) of this {@code name}. */
  record NotFound(String kind, String name) implements Reason {
    @Override
    public Code code() {
      return Code.NOT_FOUND;
    }

    @Override
    public String message() {
      return "there is no " + kind + " '" + name + "'";
    }
  }

  /**
   * Too few units remain.
   *
   * @param lines every line that is short
   * @param units the named units of the same request that other orders have
   */
  record OutOfStock(
      List<Shortage> lines,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
          List<Line.Named> units)
      implements Reason {

    /** Lines are short, and no named unit is taken. */
    public OutOfStock(List<Shortage> lines) {
      this(lines, List.of());
    }

    @Override
    public Code code() {
      return Code.OUT_OF_STOCK;
    }

    @Override
    public String message() {
      String tooFew = lines.stream().map(Shortage::describe).collect(Collectors.joining("; "));
      return units.isEmpty() ? tooFew : tooFew + "; " + new UnitsTaken(units).message();
    }
  }

  /**
   * One short line, on an item ({@code sku}), a {@code pool} or a {@code calendar}.
   *
   * @param location where the item is short, if only one of its locations counted
   * @param from where the first span starts in which the calendar is short
   */
  record Shortage(
      @Nullable String sku,
      @Nullable String pool,
      long requested,
      long available,
      @Nullable String location,
      @Nullable String calendar,
      @Nullable Moment from,
      @Nullable Moment to) {
    public Shortage(
        @Nullable String sku,
        @Nullable String pool,
        long requested,
        long available,
        @Nullable String location) {
      this(sku, pool, requested, available, location, null, null, null);
    }

    public Shortage(@Nullable String sku, @Nullable String pool, long requested, long available) {
      this(sku, pool, requested, available, null);
    }

    /** A calendar is short throughout this span. */
    public static Shortage ofCalendar(String calendar, Span span, long requested, long available) {
      return new Shortage(null, null, requested, available, null, calendar, span.from(), span.to());
    }

    private String describe() {
      String figures = ": " + requested + " requested, " + available + " available";
      if (calendar != null) {
        return "'" + calendar + "' from " + from + " to " + to + figures;
      }
      String name = (sku != null ? sku : pool) + (location == null ? "" : "' at '" + location);
      return "'" + name + "'" + figures;
    }
  }

  /** These named units are blocked or other orders have them, and nothing else is short. */
  record UnitsTaken(List<Line.Named> units) implements Reason {
    @Override
    public Code code() {
      return Code.UNIT_TAKEN;
    }

    @Override
    public String message() {
      return units.stream()
          .map(taken -> "'" + taken.unit() + "' of '" + taken.pool() + "'")
          .collect(Collectors.joining(", ", "already taken: ", ""));
    }
  }

  /**
   * A pool has enough free units, but not side by side, and nothing else is short.
   *
   * @param longest the most that the order could have had together
   */
  record NotAdjacent(String pool, long requested, long longest) implements Reason {
    @Override
    public Code code() {
      return Code.NOT_ADJACENT;
    }

    @Override
    public String message() {
      return "'" + pool + "': " + requested + " requested together, at most " + longest + " are";
    }
  }

  /** A transaction did nothing. It has a reason an action, {@link Code#NONE} for the blameless. */
  record Cancelled(List<Reason> reasons) implements Reason {
    @Override
    public Code code() {
      return Code.TRANSACTION_CANCELLED;
    }

    @Override
    public String message() {
      return IntStream.range(0, reasons.size())
          .filter(index -> reasons.get(index).code() != Code.NONE)
          .mapToObj(index -> "actions[" + index + "]: " + reasons.get(index).message())
          .collect(Collectors.joining("; "));
    }
  }
}
