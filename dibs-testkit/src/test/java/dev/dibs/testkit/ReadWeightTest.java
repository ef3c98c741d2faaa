package dev.dibs.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Action;
import dev.dibs.Actions;
import dev.dibs.Code;
import dev.dibs.Count;
import dev.dibs.Dibs;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import dev.dibs.Outcome;
import dev.dibs.Page;
import dev.dibs.Paging;
import dev.dibs.RecordKey;
import dev.dibs.Unit;
import dev.dibs.Update;
import dev.dibs.store.Entry;
import dev.dibs.store.Portion;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** No read brings much more than a portion, and light entries still come in few reads. */
class ReadWeightTest {
  private static final Duration HOLD = Duration.ofMinutes(1);
  private static final int LARGE_ORDERS = 12;

  private final ManualClock clock = new ManualClock();
  private final MemoryStore store = new MemoryStore();
  private final AtomicLong heaviestRead = new AtomicLong();
  private final AtomicInteger reads = new AtomicInteger();
  private final AtomicInteger commits = new AtomicInteger();

  @AutoClose private final Dibs writer = start(Dibs.builder(store));

  @AutoClose
  private final Dibs dibs = start(Dibs.builder(Intercepted.store(store.shared(), this::count)));

  private Dibs start(Dibs.Builder builder) {
    return builder.clock(clock).backgroundSweeps(false).timeout(Duration.ofMinutes(1)).build();
  }

  private void count(String method, List<Object> arguments, @Nullable Object result) {
    if (method.equals("prepare")) {
      commits.incrementAndGet();
    } else if (result instanceof Portion portion) {
      countRead(portion.entries());
    } else if (result instanceof Map<?, ?> loaded) {
      countRead(loaded.values());
    } else if (result instanceof List<?> scanned) {
      countRead(scanned);
    }
  }

  private void countRead(Collection<?> entries) {
    reads.incrementAndGet();
    heaviestRead.accumulateAndGet(
        entries.stream().mapToLong(entry -> ((Entry) entry).weight()).sum(), Math::max);
  }

  @AfterEach
  void noReadWasHeavy() {
    // The heaviest read is a check of reads, which goes to twice a portion and one entry.
    assertThat(heaviestRead).hasValueLessThan(5 * Portion.BYTES / 2);
  }

  private static NewOrder largeOrder(int number) {
    NewOrder order = NewOrder.withId("o%02d".formatted(number)).buyer("b").holdFor(HOLD);
    return order.line("sku", 1).unit("seats", unit(number)).anyOf("pool", 999);
  }

  private static String unit(int number) {
    return "%0250d".formatted(number);
  }

  private void placeLargeOrders() {
    writer.stock().create("sku", LARGE_ORDERS).orThrow();
    List<String> units = IntStream.range(0, 1_000 * LARGE_ORDERS).mapToObj(i -> unit(i)).toList();
    writer.pools().addUnits("pool", units).orThrow();
    writer.pools().addUnits("seats", units.subList(0, LARGE_ORDERS)).orThrow();
    onAll(writer, LARGE_ORDERS, i -> Actions.orders().place(largeOrder(i)));
  }

  @Test
  void largeOrdersAreReadReplayedAndExpiredAFewAtATime() {
    placeLargeOrders();

    onAll(dibs, LARGE_ORDERS, i -> Actions.orders().place(largeOrder(i)));
    onAll(dibs, LARGE_ORDERS, i -> Actions.orders().get(largeOrder(i).id()));
    clock.advance(HOLD);

    assertThat(dibs.sweep().orThrow()).isEqualTo(LARGE_ORDERS);
    assertThat(dibs.pools().get("pool").orThrow().available()).isEqualTo(1_000 * LARGE_ORDERS);
  }

  @Test
  void largeOrdersAreListedAuditedAndBackedUpAFewAtATime() throws IOException {
    placeLargeOrders();
    List<String> ids = IntStream.range(0, LARGE_ORDERS).mapToObj("o%02d"::formatted).toList();

    assertThat(all(dibs.orders()::list)).extracting(Order::id).isEqualTo(ids);
    assertThat(all(paging -> dibs.orders().listOf("b", paging)))
        .extracting(Order::id)
        .isEqualTo(ids);
    assertThat(all(paging -> dibs.stock().holds("sku", paging)))
        .extracting(Order::id)
        .isEqualTo(ids);
    assertThat(all(paging -> dibs.pools().units("seats", paging)))
        .extracting(Unit::orderId)
        .isEqualTo(ids);
    assertThat(dibs.audit().orThrow().orders()).isEqualTo(LARGE_ORDERS);
    assertThat(dibs.backup(OutputStream.nullOutputStream()).entries()).isGreaterThan(12_000);
  }

  @Test
  void answersOfLargeOrdersEndAtTheLimit() {
    placeLargeOrders();
    List<Action<Order>> gets =
        IntStream.range(0, 100).mapToObj(i -> Actions.orders().get("o00")).toList();

    List<Outcome<?>> outcomes = new ArrayList<>(dibs.batch(gets));

    outcomes.subList(0, 58).forEach(Outcome::orThrow);
    assertThat(outcomes.subList(58, 100)).extracting(Outcome::code).containsOnly(Code.TOO_LARGE);
    assertThat(dibs.run(Actions.transaction(gets.subList(0, 15))).code()).isEqualTo(Code.TOO_LARGE);
    assertThat(dibs.run(Actions.transaction(gets.subList(0, 14))).orThrow().results()).hasSize(14);
  }

  @Test
  void receiptsOfALargeRecordAreReadAFewAtATime() {
    RecordKey key = RecordKey.of("c", "k");
    dibs.records().put(key, Map.of("text", "x".repeat(30_000))).orThrow();
    Update update = Update.of("ADD n :n").value(":n", 1);

    for (int round = 0; round < 2; round++) {
      onAll(dibs, 500, i -> Actions.records().idempotencyKey("k" + i).update(key, update));
    }

    assertThat(dibs.records().get(key).orThrow().version()).isEqualTo(501);
  }

  @Test
  void countsThatReadLongHistoriesAreSplitIntoBatches() {
    String reason = "x".repeat(1_000);
    onAll(writer, 12, i -> Actions.stock().create("s" + i, 0));
    Instant counted = clock.instant().plusSeconds(1);
    clock.advance(HOLD);
    for (int item = 0; item < 12; item++) {
      String sku = "s" + item;
      onAll(
          writer, 1_000, i -> Actions.stock().idempotencyKey(sku + "-" + i).adjust(sku, 1, reason));
    }

    onAll(dibs, 12, i -> Actions.stock().count("s" + i, Count.asOf(5, counted)));

    assertThat(commits).hasValueGreaterThan(1);
    assertThat(dibs.stock().get("s11").orThrow().onHand()).isEqualTo(1_005);
  }

  @Test
  void aThousandLightEntriesTakeOneRead() {
    writer.stock().create("sku", 1_000).orThrow();
    onAll(writer, 1_000, i -> Actions.orders().place(NewOrder.withId("o" + i).line("sku", 1)));
    onAll(writer, 1_000, i -> Actions.records().put(RecordKey.of("c", "k" + i), Map.of("n", i)));
    reads.set(0);

    onAll(dibs, 1_000, i -> Actions.orders().get("o" + i));
    onAll(dibs, 1_000, i -> Actions.records().get(RecordKey.of("c", "k" + i)));
    assertThat(dibs.orders().list(Paging.first(1_000)).orThrow().values()).hasSize(1_000);

    assertThat(reads).hasValue(3);
  }

  @Test
  void smallHoldsExpireInLargeBatches() {
    placeSmallHolds("sku", 10_000);
    clock.advance(HOLD);

    assertThat(dibs.sweep().orThrow()).isEqualTo(10_000);
    assertThat(commits).hasValueLessThan(200);
  }

  @Test
  void aPageOfABusyItemsHoldsLooksAtABoundedNumberOfOthers() {
    placeSmallHolds("other", 11_000);
    clock.advance(Duration.ofSeconds(1));
    placeSmallHolds("sku", 2_000);

    Page<Order> first = dibs.stock().holds("sku", Paging.first(1_000)).orThrow();

    assertThat(first.values()).isEmpty();
    assertThat(first.next()).isNotNull();
    assertThat(all(paging -> dibs.stock().holds("sku", paging))).hasSize(2_000);
  }

  private void placeSmallHolds(String sku, int count) {
    writer.stock().create(sku, count).orThrow();
    for (int done = 0; done < count; done += 1_000) {
      String prefix = sku + done + "-";
      onAll(
          writer,
          1_000,
          i -> Actions.orders().place(NewOrder.withId(prefix + i).line(sku, 1).holdFor(HOLD)));
    }
  }

  private static <T> void onAll(Dibs instance, int count, IntFunction<Action<T>> action) {
    instance.batch(IntStream.range(0, count).mapToObj(action).toList()).forEach(Outcome::orThrow);
  }

  private static <T> List<T> all(Function<Paging, Outcome<Page<T>>> list) {
    List<T> values = new ArrayList<>();
    Paging paging = Paging.first(1_000);
    do {
      Page<T> page = list.apply(paging).orThrow();
      values.addAll(page.values());
      paging = paging.after(page.next());
    } while (paging.after() != null);
    return values;
  }
}
