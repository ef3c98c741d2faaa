package dev.dibs.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.dibs.BookingCalendar;
import dev.dibs.Code;
import dev.dibs.Dibs;
import dev.dibs.Line;
import dev.dibs.Moment;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import dev.dibs.OrderCalls;
import dev.dibs.Outcome;
import dev.dibs.Reason;
import dev.dibs.Refused;
import dev.dibs.Span;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds calendars to a model that keeps a capacity for every slot, and a list of bookings. */
class CalendarModelTest {
  private static final String NAME = "c";
  private static final int DAYS = 80;
  private static final int STEPS = 250;
  private static final LocalDate FIRST_DAY = LocalDate.of(2030, 1, 1);
  private static final Duration HOLD = Duration.ofMinutes(10);

  /** So many units from one slot until another. */
  private record Stay(int from, int to, long units) {}

  @AutoClose private final InMemoryDibs kit = InMemoryDibs.start();
  private final Dibs dibs = kit.dibs();
  private final Map<String, List<Stay>> orders = new LinkedHashMap<>();
  private final Set<String> held = new HashSet<>();
  private final Map<Integer, Long> ownCapacity = new HashMap<>();
  private final Set<Code> answers = new HashSet<>();
  private long usualCapacity = 4;
  private Random random = new Random(0);
  private int slotsADay;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16})
  void everyAnswerIsTheModels(int seed) {
    random = new Random(seed);
    slotsADay = seed % 3 == 0 ? 1 : 6;
    BookingCalendar.By by = slotsADay == 1 ? BookingCalendar.By.DAY : BookingCalendar.By.TIME;
    dibs.calendars().create(NAME, usualCapacity, by).orThrow();

    for (int step = 0; step < STEPS; step++) {
      act("k" + step);
      Stay range = step % 4 == 0 ? new Stay(0, DAYS * slotsADay, 0) : anyStay();
      assertThat(dibs.calendars().availability(NAME, span(range.from, range.to)).orThrow().spans())
          .as("after step %d", step)
          .isEqualTo(slots(range.from, range.to));
    }
    assertThat(answers).containsExactlyInAnyOrder(Code.DONE, Code.OUT_OF_STOCK);
    assertThat(dibs.audit().orThrow().problems()).isEmpty();
  }

  private void act(String key) {
    int choice = random.nextInt(20);
    if (choice < 7 || orders.isEmpty()) {
      place(key);
    } else if (choice < 16) {
      change(List.copyOf(orders.keySet()).get(random.nextInt(orders.size())), key);
    } else if (choice < 18) {
      Stay where = anyStay();
      long capacity = random.nextInt(7);
      dibs.calendars().setCapacity(NAME, span(where.from, where.to), capacity).orThrow();
      IntStream.range(where.from, where.to).forEach(slot -> ownCapacity.put(slot, capacity));
    } else if (choice < 19) {
      usualCapacity = 2L + random.nextInt(5);
      dibs.calendars().setCapacity(NAME, usualCapacity).orThrow();
    } else {
      kit.advance(HOLD);
      orders.keySet().removeAll(held);
      held.clear();
    }
  }

  private void place(String id) {
    List<Stay> wanted = anyStays();
    Duration hold = random.nextBoolean() ? HOLD : null;
    settle(id, wanted, dibs.orders().place(new NewOrder(id, null, lines(wanted), hold, null)));
    if (hold != null && orders.containsKey(id)) {
      held.add(id);
    }
  }

  private void change(String id, String key) {
    OrderCalls<Outcome<Order>> calls = dibs.orders().idempotencyKey(key);
    List<Stay> had = orders.getOrDefault(id, List.of());
    List<Stay> others = anyStays();
    boolean ends = random.nextInt(3) == 0;
    if (ends) {
      (held.remove(id) ? calls.cancel(id) : calls.refund(id)).orThrow();
      orders.remove(id);
    } else if (!held.contains(id)) {
      List<Stay> wanted = Stream.concat(had.stream().skip(1), others.stream()).toList();
      settle(id, wanted, calls.exchange(id, lines(had.subList(0, 1)), lines(others)));
    } else if (random.nextBoolean()) {
      settle(id, others, calls.amend(id, lines(others)));
    } else {
      settle(id, had.subList(0, 1), calls.confirm(id, lines(had.subList(0, 1))));
      held.remove(id);
    }
  }

  /** Checks the answer to a call that asked for these stays in place of the order's own. */
  private void settle(String id, List<Stay> wanted, Outcome<Order> outcome) {
    List<Stay> had = orders.getOrDefault(id, List.of());
    IntToLongFunction most = slot -> units(had, slot) + Math.max(0, capacity(slot) - booked(slot));
    int first =
        IntStream.range(0, DAYS * slotsADay)
            .filter(slot -> units(wanted, slot) > most.applyAsLong(slot))
            .findFirst()
            .orElse(-1);
    answers.add(outcome.code());
    assertThat(outcome.code())
        .as("%s", outcome)
        .isEqualTo(first < 0 ? Code.DONE : Code.OUT_OF_STOCK);
    if (outcome instanceof Refused<Order> refused) {
      assertThat(((Reason.OutOfStock) refused.reason()).lines())
          .extracting(Reason.Shortage::from, Reason.Shortage::requested, Reason.Shortage::available)
          .contains(tuple(moment(first), units(wanted, first), most.applyAsLong(first)));
    } else {
      orders.put(id, wanted);
    }
  }

  private List<BookingCalendar.Slot> slots(int from, int to) {
    List<BookingCalendar.Slot> slots = new ArrayList<>();
    for (int start = from, end = from; start < to; start = end) {
      long capacity = capacity(start);
      long booked = booked(start);
      while (end < to && capacity(end) == capacity && booked(end) == booked) {
        end++;
      }
      long free = capacity - booked;
      slots.add(
          new BookingCalendar.Slot(
              moment(start), moment(end), capacity, booked, Math.max(0, free), Math.max(0, -free)));
    }
    return slots;
  }

  private long capacity(int slot) {
    return ownCapacity.getOrDefault(slot, usualCapacity);
  }

  private long booked(int slot) {
    long booked = 0;
    for (List<Stay> stays : orders.values()) {
      booked += units(stays, slot);
    }
    return booked;
  }

  private static long units(List<Stay> stays, int slot) {
    long units = 0;
    for (Stay stay : stays) {
      units += stay.from <= slot && slot < stay.to ? stay.units : 0;
    }
    return units;
  }

  private List<Stay> anyStays() {
    return Stream.generate(this::anyStay).limit(1 + random.nextInt(2)).toList();
  }

  private Stay anyStay() {
    int length = 1 + random.nextInt(random.nextInt(3) == 0 ? 45 * slotsADay : 8);
    int from = random.nextInt(DAYS * slotsADay - length + 1);
    return new Stay(from, from + length, 1 + random.nextInt(2));
  }

  private List<Line> lines(List<Stay> stays) {
    return stays.stream().map(s -> Line.booking(NAME, span(s.from, s.to), s.units)).toList();
  }

  private Span span(int from, int to) {
    return new Span(moment(from), moment(to));
  }

  private Moment moment(int slot) {
    return slotsADay == 1
        ? new Moment.Day(FIRST_DAY.plusDays(slot))
        : new Moment.Time(
            FIRST_DAY.atStartOfDay().plusHours(24L * slot / slotsADay).toInstant(ZoneOffset.UTC));
  }
}
