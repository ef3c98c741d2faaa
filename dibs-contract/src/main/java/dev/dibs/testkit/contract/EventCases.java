package dev.dibs.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.dibs.Actions;
import dev.dibs.Code;
import dev.dibs.Count;
import dev.dibs.Event;
import dev.dibs.Outcome;
import dev.dibs.Paging;
import dev.dibs.Settings;
import dev.dibs.Subscription;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** The feed of events. */
abstract class EventCases extends ShopCases {

  private List<String> subjectsAfter(String cursor) {
    fixture.catchUp();
    return dibs.events().read(Paging.first().after(cursor)).orThrow().events().stream()
        .map(Event::subject)
        .toList();
  }

  @Test
  void eachChangeAppearsOnceWithItsVersion() {
    stock(10);
    done(dibs.stock().update(SKU, Settings.none().safetyStock(1)));
    adjust(1);
    done(dibs.stock().count(SKU, Count.overwrite(12)));
    hold("o", 2);
    done(dibs.orders().extend("o", HOLD.multipliedBy(2)));
    done(dibs.orders().amend("o", units(3)));
    done(dibs.orders().confirm("o"));
    done(once().refund("o", units(1)));
    done(once().ship("o"));
    done(once().takeBack("o", true));
    hold("cart", 1);
    done(dibs.orders().cancel("cart"));
    done(dibs.stock().delete(SKU));
    seats("1A");

    assertThat(events())
        .extracting(event -> event.type() + " " + event.subject() + " " + event.version())
        .containsExactly(
            "item.created sneaker 1",
            "item.updated sneaker 2",
            "item.adjusted sneaker 3",
            "item.counted sneaker 4",
            "order.placed o 1",
            "order.extended o 2",
            "order.amended o 3",
            "order.confirmed o 4",
            "order.refunded o 5",
            "order.shipped o 6",
            "order.returned o 7",
            "order.placed cart 1",
            "order.cancelled cart 2",
            "item.deleted sneaker 13",
            "pool.updated seats 1");
    assertThat(events())
        .extracting(Event::at, Event::cause)
        .containsOnly(tuple(clock.instant(), Event.Cause.CALLER));
  }

  @Test
  void readsRefusalsAndRepeatsLeaveNoEvent() {
    stock(5);
    buy("o", 1);
    fixture.catchUp();
    String cursor = dibs.events().latestCursor().orThrow();

    buy("o", 1);
    done(dibs.orders().confirm("o"));
    done(dibs.stock().idempotencyKey(key()).update(SKU, Settings.none()));
    done(dibs.stock().get(SKU));
    refused(Code.OUT_OF_STOCK, place(purchase("large", 9)));
    buy("next", 1);

    assertThat(subjectsAfter(cursor)).containsExactly("next");
  }

  @Test
  void anOrdersEventCarriesItsMovementsAndItsCause() {
    stock(5);
    seats("1A");
    done(place(cart("o", 2).unit(POOL, "1A").buyer("u1")));
    advance(HOLD);

    Event expired = events().get(4);
    assertThat(expired)
        .extracting(Event::type, Event::cause, Event::at)
        .containsExactly("order.expired", Event.Cause.EXPIRY, clock.instant());
    assertThat(expired.data()).containsEntry("state", "expired").containsEntry("buyer", "u1");
    assertThat(expired.data().get("movements"))
        .hasToString("[{sku=sneaker, held=-2}, {pool=seats, freed=[1A]}]");
  }

  @Test
  void anItemSpeaksOnlyWhenItCrossesAThreshold() {
    stock(5, Settings.none().lowStockAt(2));
    buy("to 3", 2);
    buy("to 2", 1);
    buy("to 1", 1);
    hold("to 0", 1);
    advance(HOLD);
    adjust(-2);

    assertThat(eventTypes(SKU))
        .containsExactly(
            "item.created",
            "item.low_stock",
            "item.sold_out",
            "item.back_in_stock",
            "item.adjusted",
            "item.sold_out",
            "item.shortfall");
  }

  @Test
  void everyCursorResumesRightAfterItsEvent() {
    stock(10);
    List<String> ids = names("o", 5);
    assertThat(dibs.batch(ids.stream().map(id -> Actions.orders().place(purchase(id, 1))).toList()))
        .allMatch(Outcome::isDone);
    List<Event> events = events();
    restart();

    for (int i = 0; i < events.size(); i++) {
      assertThat(subjectsAfter(events.get(i).cursor())).isEqualTo(ids.subList(i, ids.size()));
    }
    assertThat(subjectsAfter(dibs.events().read(Paging.first(3)).orThrow().next()))
        .isEqualTo(ids.subList(2, 5));
  }

  @Test
  void aSubscriberMissesNothingWhileSeveralInstancesWrite() {
    List<String> skus = names("sku", 5);
    skus.forEach(sku -> done(dibs.stock().create(sku, 0, Settings.none().backorderLimit(1))));
    int writes = crowd(120);
    List<Event> seen = new CopyOnWriteArrayList<>();

    try (Subscription subscription = rival().events().subscribe(null, seen::add)) {
      assertThat(
              race(
                  writes,
                  (on, i) ->
                      CompletableFuture.completedFuture(
                          on.stock().idempotencyKey("k" + i).adjust(skus.get(i % 5), 1))))
          .allMatch(Outcome::isDone);
      fixture.catchUp();
      await("every event has arrived", () -> seen.size() >= writes + skus.size());
      assertThat(subscription.ended()).isNotDone();
    }

    assertThat(seen).isEqualTo(events()).hasSize(writes + skus.size());
    for (String sku : skus) {
      assertThat(seen)
          .filteredOn(event -> event.subject().equals(sku))
          .extracting(Event::version)
          .isSorted()
          .doesNotHaveDuplicates();
    }
  }

  @Test
  void aStuckSubscriberHoldsNobodyUp() {
    stock(5);
    fixture.catchUp();
    CompletableFuture<Event> first = new CompletableFuture<>();
    CompletableFuture<Boolean> released = new CompletableFuture<>();

    try (Subscription subscription =
        dibs.events()
            .subscribe(
                null,
                event -> {
                  first.complete(event);
                  released.join();
                })) {
      assertThat(first.join().type()).isEqualTo("item.created");
      buy("o", 1);
      assertThat(eventTypes("o")).containsExactly("order.placed");
      assertThat(subscription.cursor()).isNull();
      released.complete(true);
    }
  }

  @Test
  void eventsAreKeptForSevenDaysAndAReaderWhoMissedSomeIsTold() {
    stock(5);
    buy("missed", 1);
    List<Event> old = events();
    advance(Duration.ofDays(7).minusSeconds(1));
    buy("kept", 1);
    assertThat(subjectsAfter(old.get(0).cursor())).containsExactly("missed", "kept");

    advance(Duration.ofDays(1));

    assertThat(events()).extracting(Event::subject).containsExactly("kept");
    refused(Code.CURSOR_EXPIRED, dibs.events().read(Paging.first().after(old.get(0).cursor())));
    assertThat(subjectsAfter(old.get(1).cursor())).containsExactly("kept");
    try (Subscription late = dibs.events().subscribe(old.get(0).cursor(), event -> {})) {
      assertThatThrownBy(late.ended()::join).hasMessageContaining("cursor_expired");
    }
  }

  @Test
  void aCursorFromAnotherStoreIsRefusedInsteadOfSkippingEvents() {
    stock(5);
    invalid("after", dibs.events().read(Paging.first().after("999999999999999999-0")));
  }
}
