package dev.dibs.internal.pools;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.dibs.Order;
import dev.dibs.internal.Json;
import dev.dibs.internal.JsonWritten;
import dev.dibs.internal.supply.Claim;
import dev.dibs.internal.supply.OrderStep;
import dev.dibs.internal.supply.Supply;
import dev.dibs.internal.supply.Want;
import dev.dibs.store.Key;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The units of a claim on a pool, by name.
 *
 * @param all those that the buyer named, then those that Dibs picked
 */
record Units(
    List<String> all,
    int picked,
    List<String> shipped,
    List<String> refunded,
    List<String> returned)
    implements Claim.Detail {

  static final String FIELD = "units";

  static Units of(Claim claim) {
    return (Units) claim.detail();
  }

  /** Returns those that the buyer named. */
  List<String> chosen() {
    return all.subList(0, all.size() - picked);
  }

  /** Returns these with more of them shipped, refunded or returned. */
  Units after(OrderStep.Type type, List<String> units) {
    return new Units(
        all,
        picked,
        type == OrderStep.Type.SHIP ? plus(shipped, units) : shipped,
        type == OrderStep.Type.REFUND ? plus(refunded, units) : refunded,
        type.returns() ? plus(returned, units) : returned);
  }

  private static List<String> plus(List<String> names, List<String> more) {
    return Stream.concat(names.stream(), more.stream()).toList();
  }

  @Override
  public Supply supply() {
    return PoolSupply.INSTANCE;
  }

  @Override
  public Key key(Claim claim) {
    return PoolState.key(claim.name());
  }

  @Override
  public String ownLimit(Claim claim) {
    return PoolState.limitOf(claim.name());
  }

  @Override
  public Want asked(Claim claim) {
    return new PoolWant(key(claim), claim.quantity(), chosen());
  }

  @Override
  public Want held(Claim claim) {
    return new PoolWant(key(claim), claim.quantity(), all);
  }

  @Override
  public Want open(Claim claim, OrderStep.Type type) {
    Set<String> named = new LinkedHashSet<>(type.returns() ? shipped : all);
    (type.returns() ? returned : shipped).forEach(named::remove);
    refunded.forEach(named::remove);
    return new PoolWant(key(claim), claim.open(type), List.copyOf(named));
  }

  @Override
  public Order.Part view(Claim claim) {
    return new Order.PoolPart(
        claim.name(),
        all,
        claim.quantity(),
        claim.shipped(),
        claim.refunded(),
        claim.returned(),
        shipped,
        refunded,
        returned);
  }

  /** The pool and its units. */
  @Override
  public long keysOfStep(Claim claim) {
    return 1 + claim.quantity();
  }

  @Override
  public long bytesOfStep(Claim claim, String orderId) {
    return 4_000 + all.size() * (100L + Json.weight(orderId) + Json.weight(claim.name()));
  }

  /** A unit can come to be listed as shipped and as returned too. */
  @Override
  public int weight() {
    return 80 + 3 * Json.weight(all);
  }

  @Override
  public void writeField(JsonGenerator json) throws IOException {
    json.writeObjectFieldStart(FIELD);
    JsonWritten.names(json, "all", all);
    json.writeNumberField("picked", picked);
    JsonWritten.names(json, "shipped", shipped);
    JsonWritten.names(json, "refunded", refunded);
    JsonWritten.names(json, "returned", returned);
    json.writeEndObject();
  }
}
