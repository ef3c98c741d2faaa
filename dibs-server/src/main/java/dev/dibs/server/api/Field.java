package dev.dibs.server.api;

import static dev.dibs.server.api.Type.FLAG;
import static dev.dibs.server.api.Type.SECONDS;
import static dev.dibs.server.api.Type.TEXT;
import static dev.dibs.server.api.Type.TIME;
import static dev.dibs.server.api.Type.WHOLE;

import dev.dibs.Line;
import dev.dibs.Value;
import dev.dibs.internal.input.Limits;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Every field that a request can have. A name has one type wherever it appears, so an action is
 * read in one pass even when its {@code op} comes last. A set of fields is a mask of their bits.
 */
final class Field<T> {
  private static final Map<String, Field<?>> BY_NAME = new LinkedHashMap<>();

  static final Field<String> OP = new Field<>("op", TEXT);
  static final Field<String> ID = new Field<>("id", TEXT);
  static final Field<String> SKU = new Field<>("sku", TEXT);
  static final Field<String> POOL = new Field<>("pool", TEXT);
  static final Field<String> UNIT = new Field<>("unit", TEXT);
  static final Field<Long> QUANTITY = new Field<>("quantity", WHOLE);
  static final Field<List<Line>> LINES =
      new Field<>("lines", Lines.type().list(Limits.ORDER_LINES + Limits.ORDER_UNITS));
  static final Field<String> BUYER = new Field<>("buyer", TEXT);
  static final Field<Duration> HOLD = new Field<>("holdSeconds", SECONDS);
  static final Field<Duration> MAX_HOLD = new Field<>("maxHoldSeconds", SECONDS);
  static final Field<Boolean> RETAKE = new Field<>("retake", FLAG);
  static final Field<Boolean> RESTOCK = new Field<>("restock", FLAG);

  static final Field<Long> ON_HAND = new Field<>("onHand", WHOLE);
  static final Field<Long> DELTA = new Field<>("delta", WHOLE);
  static final Field<String> REASON = new Field<>("reason", TEXT);
  static final Field<Long> MARK = new Field<>("mark", WHOLE);
  static final Field<Instant> AS_OF = new Field<>("asOf", TIME);
  static final Field<Boolean> OVERWRITE = new Field<>("overwrite", FLAG);
  static final Field<List<String>> UNITS =
      new Field<>("units", TEXT.list(Limits.POOL_UNITS_A_CALL));

  static final Field<Long> SAFETY_STOCK = new Field<>("safetyStock", WHOLE);
  static final Field<Long> BACKORDER_LIMIT = new Field<>("backorderLimit", WHOLE);
  static final Field<Long> LOW_STOCK_AT = new Field<>("lowStockAt", WHOLE);
  static final Field<Long> PER_BUYER_LIMIT = new Field<>("perBuyerLimit", WHOLE);
  static final Field<String> LIMIT_GROUP = new Field<>("limitGroup", TEXT);
  static final Field<Boolean> PAUSED = new Field<>("paused", FLAG);
  static final Field<Instant> OPENS_AT = new Field<>("opensAt", TIME);
  static final Field<Instant> CLOSES_AT = new Field<>("closesAt", TIME);

  static final Field<String> NAME = new Field<>("name", TEXT);
  static final Field<Long> MIN = new Field<>("min", WHOLE);
  static final Field<Long> MAX = new Field<>("max", WHOLE);
  static final Field<String> OWNER = new Field<>("owner", TEXT);
  static final Field<Long> TOKEN = new Field<>("token", WHOLE);
  static final Field<Duration> TTL = new Field<>("ttlSeconds", SECONDS);
  static final Field<Duration> WAIT = new Field<>("waitSeconds", SECONDS);

  static final Field<String> COLLECTION = new Field<>("collection", TEXT);
  static final Field<String> KEY = new Field<>("key", TEXT);
  static final Field<String> SORT = new Field<>("sort", TEXT);
  static final Field<Value.Document> VALUE = new Field<>("value", Type.DOCUMENT);
  static final Field<Instant> EXPIRES_AT = new Field<>("expiresAt", TIME);
  static final Field<String> UPDATE = new Field<>("update", TEXT);
  static final Field<String> CONDITION = new Field<>("condition", TEXT);
  static final Field<String> FILTER = new Field<>("filter", TEXT);
  static final Field<Map<String, String>> NAMES = new Field<>("names", TEXT.byName());
  static final Field<Map<String, Value>> VALUES = new Field<>("values", Type.VALUE.byName());
  static final Field<Boolean> UPSERT = new Field<>("upsert", FLAG);

  static final Field<Long> LIMIT = new Field<>("limit", WHOLE);
  static final Field<String> AFTER = new Field<>("after", TEXT);
  static final Field<String> PREFIX = new Field<>("prefix", TEXT);
  static final Field<String> ORDER = new Field<>("order", TEXT);

  static final Field<String> IF_MATCH = new Field<>("ifMatch", TEXT);
  static final Field<String> IF_NONE_MATCH = new Field<>("ifNoneMatch", TEXT);
  static final Field<String> IDEMPOTENCY_KEY = new Field<>("idempotencyKey", TEXT);
  static final Field<List<Arguments>> ACTIONS =
      new Field<>(
          "actions",
          new Type<>(Schemas.reference("Action"), Arguments::readAction)
              .list(Limits.BATCH_ACTIONS));

  final String name;
  final Type<T> type;
  final long bit;

  private Field(String name, Type<T> type) {
    if (BY_NAME.size() == Long.SIZE) {
      throw new AssertionError("a mask has no bit left for " + name);
    }
    this.name = name;
    this.type = type;
    this.bit = 1L << BY_NAME.size();
    BY_NAME.put(name, this);
  }

  static @Nullable Field<?> named(String name) {
    return BY_NAME.get(name);
  }

  static long mask(Field<?>... fields) {
    long mask = 0;
    for (Field<?> field : fields) {
      mask |= field.bit;
    }
    return mask;
  }

  static List<Field<?>> in(long mask) {
    return BY_NAME.values().stream().filter(field -> (field.bit & mask) != 0).toList();
  }
}
