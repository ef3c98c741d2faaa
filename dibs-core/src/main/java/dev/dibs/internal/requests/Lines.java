package dev.dibs.internal.requests;

import com.fasterxml.jackson.core.JsonParser;
import dev.dibs.Line;
import dev.dibs.internal.input.Limits;
import dev.dibs.internal.input.Refusal;
import java.io.IOException;
import java.util.List;

/** Reads an order's line in any of its three forms. */
final class Lines {
  private final Field<String> sku = new Field<>("sku", Types.TEXT, false, 0);
  private final Field<String> pool = new Field<>("pool", Types.TEXT, false, 1);
  private final Field<String> unit = new Field<>("unit", Types.TEXT, false, 2);
  private final Field<Long> quantity = new Field<>("quantity", Types.WHOLE, false, 3);
  private final Field<List<String>> locations =
      new Field<>("locations", Types.TEXT.list(Limits.LINE_LOCATIONS), false, 4);
  private final Field<Boolean> adjacent = new Field<>("adjacent", Types.FLAG, false, 5);
  private final Fields fields = new Fields(List.of(sku, pool, unit, quantity, locations, adjacent));

  private Lines() {}

  static Type<Line> type() {
    return Type.of(Type.reference("Line"), new Lines()::read);
  }

  private Line read(JsonParser json) throws IOException {
    Arguments line = new Arguments(6);
    line.read(json, fields);
    String item = line.find(sku);
    String named = line.find(unit);
    Type.expect(
        item != null
            ? line.find(pool) == null && named == null
            : line.find(pool) != null && (named == null || line.find(quantity) == null),
        "{sku, quantity}, {pool, unit} or {pool, quantity}");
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
