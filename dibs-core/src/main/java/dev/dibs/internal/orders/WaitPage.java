package dev.dibs.internal.orders;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.dibs.internal.Json;
import dev.dibs.internal.kinds.Descriptor;
import dev.dibs.store.Entity;
import dev.dibs.store.Key;
import dev.dibs.store.Kind;
import java.util.HexFormat;
import java.util.List;

/** A stretch of a waiting list, oldest first. */
public record WaitPage(List<Waiter> waiters) implements Entity {
  public static final Descriptor KIND =
      Descriptor.of('W', "waiting_page", WaitPage.class)
          .size(Kind.Size.LARGE)
          .auditedBy(WaitAudit::enterPages)
          .build();

  static final int MOST = 128;

  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  record Waiter(long ticket, long lane, String orderId) {}

  static Key key(Key thing, long first) {
    return Key.of(KIND, thing.text(), HexFormat.of().toHexDigits(first));
  }

  /** Returns how many on it have a lower ticket. */
  int before(long ticket) {
    int count = 0;
    while (count < waiters.size() && waiters.get(count).ticket < ticket) {
      count++;
    }
    return count;
  }

  @Override
  public int weight() {
    int weight = 20;
    for (Waiter waiter : waiters) {
      weight += 36 + Json.weight(waiter.orderId);
    }
    return weight;
  }
}
