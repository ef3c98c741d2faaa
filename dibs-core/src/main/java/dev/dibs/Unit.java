package dev.dibs;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/** One named unit of a pool, and the order that has it. */
public record Unit(String pool, String unit, State state, @Nullable String orderId) {

  /** Whether a unit is on sale, in a cart, bought or kept off sale. */
  public enum State {
    @JsonProperty("free")
    FREE,
    @JsonProperty("held")
    HELD,
    @JsonProperty("sold")
    SOLD,
    @JsonProperty("blocked")
    BLOCKED
  }
}
