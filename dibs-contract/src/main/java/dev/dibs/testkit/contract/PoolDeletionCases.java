package dev.dibs.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Action;
import dev.dibs.Actions;
import dev.dibs.Code;
import dev.dibs.Line;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import dev.dibs.Outcome;
import dev.dibs.Paging;
import dev.dibs.Pool;
import dev.dibs.Settings;
import dev.dibs.Unit;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Deleting a pool, and what becomes of its units and orders. */
abstract class PoolDeletionCases extends ShopCases {
  private static NewOrder seat(String id, String unit) {
    return NewOrder.withId(id).unit(POOL, unit);
  }

  private Outcome<Pool> delete() {
    fixture.catchUp();
    return dibs.pools().delete(POOL);
  }

  private List<String> unitNames() {
    return all(100, paging -> dibs.pools().units(POOL, paging)).stream().map(Unit::unit).toList();
  }

  @Test
  void aPoolIsDeletedOnceNothingIsHeld() {
    String tag = seats("A1", "A2").etag();
    done(rival().orders().place(seat("cart", "A1").holdFor(HOLD)));
    refused(Code.IN_USE, delete());

    advance(HOLD);
    assertThat(delete().orThrow().total()).isEqualTo(2);
    refused(Code.NOT_FOUND, rival().pools().get(POOL));
    refused(Code.NOT_FOUND, rival().orders().place(NewOrder.withId("o").anyOf(POOL, 1)));
    refused(Code.HOLD_EXPIRED, dibs.orders().confirmOrRetake("cart"));
    refused(Code.NOT_FOUND, delete());
    assertThat(eventTypes(POOL)).endsWith("pool.deleted");

    seats("B1");
    assertThat(unitNames()).containsExactly("B1");
    refused(Code.VERSION_CONFLICT, dibs.pools().ifMatch(tag).delete(POOL));
  }

  @Test
  void soldUnitsOutliveThePoolAndAreNothingToTheNext() {
    Settings oneEach = Settings.none().perBuyerLimit(1);
    done(dibs.pools().addUnits(POOL, List.of("A1", "A2"), oneEach));
    done(place(seat("first", "A1").buyer("ann")));
    done(place(seat("second", "A2").buyer("bo")));
    done(delete());
    done(once().refund("second"));

    done(dibs.pools().addUnits(POOL, List.of("A1"), oneEach));
    done(rival().orders().place(seat("again", "A1").buyer("ann")));
    refused(Code.NOT_FOUND, once().exchange("first", List.of(Line.unit(POOL, "A1")), List.of()));
    refused(Code.NOT_FOUND, once().exchange("first", List.of(), List.of(Line.anyOf(POOL, 1))));
    done(once().refund("first"));
    assertThat(dibs.pools().get(POOL).orThrow().available()).isZero();
    assertThat(dibs.pools().getUnit(POOL, "A1").orThrow().orderId()).isEqualTo("again");
  }

  @Test
  void aTransactionSeesItsOwnOrders() {
    seats("A1", "A2");
    done(place(seat("paid", "A1")));
    fixture.catchUp();
    Action<Order> refund = Actions.orders().refund("paid");
    Action<Order> hold = Actions.orders().place(seat("cart", "A2").holdFor(HOLD));
    Action<Pool> delete = Actions.pools().delete(POOL);

    refused(Code.TRANSACTION_CANCELLED, dibs.transact(key(), refund, hold, delete));
    done(dibs.transact(key(), refund, hold, Actions.orders().confirm("cart"), delete));
  }

  @Test
  void aHoldThatRacesWithTheDeletionEitherStopsItOrIsRefused() {
    for (String id : names("o", 5)) {
      seats(id, id + "-sold");
      done(place(seat(id + "-sold", id + "-sold")));
      fixture.catchUp();
      List<Boolean> done =
          race(
              2,
              (on, i) ->
                  (i == 0
                          ? on.async().pools().delete(POOL)
                          : on.async().orders().place(seat(id, id).holdFor(HOLD)))
                      .thenApply(Outcome::isDone));
      assertThat(done).containsExactlyInAnyOrder(true, false);
      advance(HOLD);
    }
  }

  @Test
  void aPoolThatIsLargerThanACommitIsGoneAtOnceAndClearedLater() {
    boolean roomy = store.budget().actions() > 10_000;
    List<String> units = names("u", roomy ? 8_300 : 90);
    done(dibs.pools().addUnits(POOL, units));
    done(place(seat("paid", "u089")));
    Outcome<?> remade =
        dibs.transact(Actions.pools().delete(POOL), Actions.pools().addUnits(POOL, List.of("A1")));
    assertThat(remade.message()).contains("make it again in a later call");

    done(delete());
    refused(Code.NOT_FOUND, dibs.pools().getUnit(POOL, roomy ? "u999" : "u089"));
    refused(Code.NOT_FOUND, dibs.pools().units(POOL, Paging.first()));
    fixture.catchUp();
    assertThat(dibs.audit().orThrow().problems()).isEmpty();

    advance(HOLD);
    seats("u999");
    assertThat(unitNames()).containsExactly("u999");
  }

  @Test
  void aDeletedPoolLetsGoOfItsParts() {
    stock(5);
    done(dibs.pools().addUnits(POOL, List.of("A1"), Settings.none().uses(SKU, 1)));
    refused(Code.IN_USE, dibs.stock().delete(SKU));

    done(delete());
    done(dibs.stock().delete(SKU));
  }
}
