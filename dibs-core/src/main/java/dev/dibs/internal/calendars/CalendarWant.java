package dev.dibs.internal.calendars;

import dev.dibs.internal.input.Limits;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.supply.Supply;
import dev.dibs.internal.supply.Want;
import dev.dibs.store.Key;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Units of a calendar over a span.
 *
 * @param source where the caller wrote it, for a fault that shows only once the calendar is read
 * @param demand all that the order's step asks of the calendar, once that is allocated
 */
record CalendarWant(
    Key key, Interval span, long quantity, @Nullable Position source, @Nullable Demand demand)
    implements Want {
  record Position(String field, int index) {}

  CalendarWant(Key key, Interval span, long quantity) {
    this(key, span, quantity, null, null);
  }

  static Key id(String calendar, Interval span) {
    return Key.of(CalendarState.KIND, calendar, span.by().name() + span.from() + "-" + span.to());
  }

  CalendarWant amid(Demand all) {
    return new CalendarWant(key, span, quantity, source, all);
  }

  /** Returns the name of its {@code from} in the request. */
  String fromField() {
    return source == null ? "lines" : source.field + "[" + source.index + "].from";
  }

  @Override
  public Supply supply() {
    return CalendarSupply.INSTANCE;
  }

  @Override
  public Key id() {
    return id(key.path(), span);
  }

  @Override
  public long amount() {
    return Math.min(quantity, Limits.CAPACITY) * span.minutes();
  }

  @Override
  public Want withQuantity(long units) {
    return new CalendarWant(key, span, units, source, null);
  }

  @Override
  public Want writtenAt(String field, int index) {
    return new CalendarWant(key, span, quantity, new Position(field, index), demand);
  }

  /** A booking rewrites its stretches. */
  @Override
  public boolean clashes() {
    return true;
  }

  @Override
  public void load(Keys keys) {
    keys.need(key);
    Timeline.load(keys, key.path(), span);
  }

  @Override
  public List<?> meaning() {
    return List.of(key.text(), quantity, span.meaning());
  }

  @Override
  public int weight() {
    return Want.super.weight() + 60;
  }
}
