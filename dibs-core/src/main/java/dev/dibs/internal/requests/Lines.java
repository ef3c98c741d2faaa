package dev.dibs.internal.requests;

import com.fasterxml.jackson.core.JsonParser;
import dev.dibs.Line;
import dev.dibs.Moment;
import dev.dibs.internal.input.Limits;
import dev.dibs.internal.input.Refusal;
import java.io.IOException;
import java.util.List;

/** Reads an order's line in any of its forms. */
final class Lines {
  private final Field<String> sku = new Field<>("sku", Types.TEXT, false, 0);
  private final Field<String> pool = new Field<>("pool", Types.TEXT, false, 1);
  private final Field<String> unit = new Field<>("unit", Types.TEXT, false, 2);
  private final Field<Long> quantity = new Field<>("quantity", Types.WHOLE, false, 3);
  private final Field<List<String>> locations =
      new Field<>("locations", Types.TEXT.list(Limits.LINE_LOCATIONS), false, 4);
  private final Field<String> calendar = new Field<>("calendar", Types.TEXT, false, 5);
  private final Field<Moment> from = new Field<>("from", Types.MOMENT, false, 6);
  private final Field<Moment> to = new Field<>("to", Types.MOMENT, false, 7);
  private final Field<Boolean> adjacent = new Field<>("adjacent", Types.FLAG, false, 8);
  private final Fields fields =
      new Fields(List.of(sku, pool, unit, quantity, locations, calendar, from, to, adjacent));

  private Lines() {}

  static Type<Line> type() {
    return Type.of(Type.reference("Line"), new Lines()::read);
  }

  private Line booking(Arguments line) {
    List<Field<?>> own = List.of(calendar, from, to, quantity);
    for (Field<?> field : fields.list()) {
      if (!own.contains(field) && line.find(field) != null) {
        throw Refusal.invalid(field.name(), "is not for a calendar");
      }
    }
    return new Line.OfCalendar(
        line.get(calendar), line.get(from), line.get(to), line.get(quantity));
  }

  private Line read(JsonParser json) throws IOException {
    Arguments line = new Arguments(9);
    line.read(json, fields);
    if (line.find(calendar) != null) {
      return booking(line);
    }
    if (line.find(from) != null || line.find(to) != null) {
      throw Refusal.invalid(line.find(from) != null ? "from" : "to", "is only for a calendar");
    }
    String item = line.find(sku);
    String named = line.find(unit);
    Type.expect(
        item != null
            ? line.find(pool) == null && named == null
            : line.find(pool) != null && (named == null || line.find(quantity) == null),
        "{sku, quantity}, {pool, unit}, {pool, quantity} or {calendar, from, to, quantity}");
    if (line.find(adjacent) != null && (line.find(pool) == null || named != null)) {
      throw Refusal.invalid("adjacent", "is for a line with a pool and a quantity");
    }
    if (item != null) {
      return new Line.OfItem(item, line.get(quantity), line.find(locations));
    }
    if (line.find(locations) != null) {
      throw Refusal.invalid("locations", "is for items, and a pool has none");
    }
    return named != null
        ? Line.unit(line.get(pool), named)
        : new Line.AnyOf(line.get(pool), line.get(quantity), line.find(adjacent));
  }
}
