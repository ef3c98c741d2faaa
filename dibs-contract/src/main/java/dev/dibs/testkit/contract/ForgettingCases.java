package dev.dibs.testkit.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Action;
import dev.dibs.Actions;
import dev.dibs.Amendment;
import dev.dibs.Code;
import dev.dibs.Forgotten;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import dev.dibs.Outcome;
import dev.dibs.Settings;
import dev.dibs.TransactionResult;
import dev.dibs.internal.catalogue.Catalogue;
import dev.dibs.store.Budget;
import dev.dibs.store.Walk;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Forgetting a buyer. */
abstract class ForgettingCases extends ShopCases {
  private static final String ANN = "ann@example.com";

  private Forgotten forget() {
    fixture.catchUp();
    return dibs.orders().forgetBuyer(ANN).orThrow();
  }

  /** Returns the stored entries that have the name in their key or their value. */
  private List<String> traces() {
    List<String> entries = new ArrayList<>();
    Catalogue.KINDS
        .all()
        .forEach(
            kind ->
                new Walk(store, kind)
                    .forEach(e -> entries.add(e.key() + new String(e.value().encode(), UTF_8))));
    return entries.stream().filter(entry -> entry.contains(ANN)).toList();
  }

  @Test
  void theNameGoesAndTheQuantitiesStay() {
    stock(10, Settings.none().perBuyerLimit(4));
    done(place(cart("expired", 1).buyer(ANN)));
    advance(HOLD);
    NewOrder bought = purchase("bought", 3).buyer(ANN);
    done(place(bought));
    done(once().refund("bought", units(1)));
    done(place(cart("held", 2).buyer(ANN)));
    Order other = place(purchase("other", 4).buyer("bo")).orThrow();
    assertThat(traces()).as("three orders and an allowance").hasSize(4);

    assertThat(forget()).isEqualTo(new Forgotten(3, false));
    assertThat(traces()).isEmpty();
    assertTotals(10, 2, 6, 6, 2);
    assertThat(order("other")).isEqualTo(other);
    assertThat(order("expired").state()).isEqualTo(Order.State.EXPIRED);
    assertThat(events())
        .filteredOn(event -> event.type().equals("order.anonymized"))
        .hasSize(3)
        .noneMatch(event -> event.data().containsKey("buyer"));
    assertThat(forget()).isEqualTo(new Forgotten(0, false));
    invalid("buyer", dibs.orders().forgetBuyer(""));

    assertThat(done(place(bought)).replayed()).isTrue();
    done(once().refund("bought"));
    done(dibs.orders().cancel("held"));
    done(place(purchase("anew", 4).buyer(ANN)));
    refused(Code.BUYER_LIMIT, place(purchase("more", 1).buyer("bo")));
  }

  @Test
  void aRepeatedCallAnswersAsAtFirstButWithoutTheName() {
    stock(10);
    hold("o", 2);
    Action<Order> asGuest = Actions.orders().idempotencyKey("guest").amend("o", units(1));
    Action<Order> paid = Actions.orders().idempotencyKey("pay").confirm("o");
    Action<Order> shipped = Actions.orders().ship("o");
    Action<Order> others = Actions.orders().place(purchase("other", 1).buyer("bo"));
    done(dibs.run(asGuest));
    done(dibs.orders().amend("o", Amendment.none().buyer(ANN)));
    Order first = dibs.run(paid).orThrow();
    TransactionResult both = dibs.transact("both", shipped, others).orThrow();

    assertThat(dibs.run(asGuest).orThrow().buyer()).isNull();
    assertThat(dibs.run(paid).orThrow()).isEqualTo(first).extracting(Order::buyer).isEqualTo(ANN);
    assertThat(dibs.transact("both", shipped, others).orThrow().results())
        .isEqualTo(both.results());

    assertThat(forget().orders()).isOne();
    assertThat(traces()).isEmpty();
    assertThat(dibs.run(paid).orThrow())
        .extracting(Order::buyer, Order::etag)
        .containsExactly(null, first.etag());
    TransactionResult again = dibs.transact("both", shipped, others).orThrow();
    assertThat(again.get(shipped).buyer()).isNull();
    assertThat(again.get(others).buyer()).isEqualTo("bo");
  }

  @Test
  void aCallGoesOnPastOneCommitAndAnActionSaysThatMoreRemain() {
    int orders = store.budget().equals(Budget.AMPLE) ? 600 : 110;
    stock(orders, Settings.none().perBuyerLimit(orders));
    assertThat(
            dibs.batch(
                names("o", orders).stream()
                    .map(id -> Actions.orders().place(purchase(id, 1).buyer(ANN)))
                    .toList()))
        .allMatch(Outcome::isDone);
    fixture.catchUp();

    Action<Forgotten> once = Actions.forgetBuyer(ANN);
    Forgotten part = dibs.transact(key(), once).orThrow().get(once);
    assertThat(part.more()).isTrue();
    fixture.catchUp();
    assertThat(dibs.audit().orThrow().problems()).isEmpty();

    assertThat(dibs.async().orders().forgetBuyer(ANN).join().orThrow())
        .isEqualTo(new Forgotten(orders - part.orders(), false));
    assertThat(traces()).isEmpty();
  }
}
