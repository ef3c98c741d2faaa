package dev.dibs.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.NewOrder;
import dev.dibs.Order;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Shorthand for the subjects of waiting lists. */
abstract class QueueCases extends HotelCases {
  static final Duration WAIT = Duration.ofDays(7);

  static NewOrder patient(NewOrder order) {
    return order.holdFor(HOLD).waitFor(WAIT);
  }

  /** Places an order that has to wait. */
  final void enlist(NewOrder order) {
    assertThat(place(patient(order)).orThrow().state()).isEqualTo(Order.State.WAITING);
  }

  final void enlist(String id, long quantity) {
    enlist(purchase(id, quantity));
  }

  /** Returns the states of some orders, such as {@code held waiting}. */
  final String states(String... ids) {
    return String.join(" ", Stream.of(ids).map(id -> order(id).state().id()).toList());
  }

  /** Returns the orders that have been offered their units, in the order of the feed. */
  final List<String> offered() {
    return events().stream()
        .filter(event -> event.type().equals("order.offered"))
        .map(event -> event.subject())
        .toList();
  }
}
