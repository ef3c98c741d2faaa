package dev.dibs.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.dibs.Order;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OrderJsonTest {
  private static final ObjectMapper BY_REFLECTION =
      new ObjectMapper()
          .registerModule(new JavaTimeModule())
          .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
          .setDefaultPropertyInclusion(JsonInclude.Include.NON_NULL);

  record Wrapped(@JsonUnwrapped Object view, boolean changed) {}

  @Test
  void itWritesWhatReflectionWould() throws JsonProcessingException {
    List<Order.Part> parts =
        List.of(
            new Order.ItemPart("é\"", 5, 3, 2, 1),
            new Order.PoolPart(
                "p", List.of("a", "b"), 2, 1, 0, 0, List.of("a"), List.of(), List.of()));
    Instant time = Instant.parse("2030-01-02T03:04:05.060Z");
    Order held =
        new Order("h", Order.State.HELD, "ann", parts, time, time.plusSeconds(1), 2, "\"2\"");
    Order bought =
        new Order("b", Order.State.CONFIRMED, null, parts, time.minusMillis(60), null, 1, "\"1\"");
    Order waiting =
        new Order("w", Order.State.WAITING, "bo", parts, time, time, 1, "t", Map.of("a", "b"), 0L);

    for (Object value : List.of(held, held, bought, waiting, new Wrapped(held, true))) {
      assertThat(Json.MAPPER.writeValueAsString(value))
          .isEqualTo(BY_REFLECTION.writeValueAsString(value));
    }
  }
}
