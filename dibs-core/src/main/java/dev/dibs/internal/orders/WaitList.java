package dev.dibs.internal.orders;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.dibs.internal.Json;
import dev.dibs.internal.kinds.Descriptor;
import dev.dibs.internal.kinds.Duty;
import dev.dibs.internal.kinds.Timing;
import dev.dibs.internal.supply.Supplies;
import dev.dibs.store.Entity;
import dev.dibs.store.Key;
import dev.dibs.store.Kind;
import java.time.Duration;
import java.util.List;

/**
 * The head of the waiting list of one thing. It exists while anybody waits. No write names it
 * beforehand: it would then be locked before its thing, and others reach it holding that.
 *
 * @param next the ticket of the next waiter. An order has one ticket, on all its lists
 * @param lookAt when offers are to be made again without anybody asking
 * @param pages oldest first
 */
public record WaitList(long next, long lookAt, List<Page> pages, List<Lane> lanes)
    implements Entity {
  public static final Descriptor KIND =
      Descriptor.of('~', "waiting_list", WaitList.class)
          .size(Kind.Size.LARGE)
          .duty(Duty.every(Duration.ofSeconds(1), Timing.CLOCK, Offering::chore))
          .waking(Offering::wake)
          .auditedBy(WaitAudit::enterLists)
          .build();

  static final WaitList EMPTY = new WaitList(1, NEVER, List.of(), List.of());

  /** The {@link WaitPage} that began with this ticket, and how many are on it. */
  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  record Page(long first, int size) {}

  /**
   * The waiters who all ask for the same. If the first cannot be served, neither can the others, so
   * finding whom to serve takes a try for each lane and not for each waiter.
   *
   * @param id the ticket that it began with
   * @param shape a hash of what they ask for
   * @param units how many of this thing each would take
   * @param head no higher than the first one's ticket
   * @param tried whether they are known not to fit what is free
   * @param others the further things that each would take
   */
  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  record Lane(
      long id, String shape, long units, int size, long head, boolean tried, List<String> others) {
    Lane with(int nextSize, long nextHead, boolean isTried) {
      return new Lane(id, shape, units, nextSize, nextHead, isTried, others);
    }

    Lane without(long ticket) {
      return with(size - 1, head == ticket ? ticket + 1 : head, tried);
    }
  }

  static Key key(Key thing) {
    return Key.of(KIND, thing.text());
  }

  static Key thingOf(Key list) {
    return Supplies.thing(list.name());
  }

  long size() {
    return lanes.stream().mapToLong(Lane::size).sum();
  }

  /** Returns the position of the last page that began no later than a ticket, or of the first. */
  int pageOf(long ticket) {
    int low = 0;
    for (int high = pages.size() - 1; low < high; ) {
      int middle = (low + high + 1) >>> 1;
      if (pages.get(middle).first <= ticket) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }

  @Override
  public int weight() {
    int weight = 100 + 22 * pages.size();
    for (Lane lane : lanes) {
      weight += 110 + Json.weight(lane.others);
    }
    return weight;
  }

  @Override
  public long due() {
    return lookAt;
  }
}
