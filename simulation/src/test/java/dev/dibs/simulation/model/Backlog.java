package dev.dibs.simulation.model;

import java.util.ArrayList;
import java.util.List;

/** The orders that were promised units which were not on the shelf of one place, oldest first. */
record Backlog(Turn turn, String sku, String place) {
  private record Waiter(String orderId, long units) {}

  @SuppressWarnings("unchecked")
  private List<Waiter> waiters() {
    List<Waiter> waiters = turn.get(Model.Sort.BACKLOG, sku + " " + place, List.class);
    return new ArrayList<>(waiters == null ? List.of() : waiters);
  }

  private void store(List<Waiter> waiters) {
    waiters.removeIf(waiter -> waiter.units <= 0);
    if (!waiters.equals(waiters())) {
      turn.put(Model.Sort.BACKLOG, sku + " " + place, waiters.isEmpty() ? null : waiters);
    }
  }

  long queued(String orderId) {
    return waiters().stream()
        .filter(waiter -> waiter.orderId.equals(orderId))
        .mapToLong(Waiter::units)
        .sum();
  }

  /**
   * Hands out what the shelf is missing from the end of the queue, and returns an order's share.
   */
  long waiting(String orderId, Shelf.Figures item) {
    if (queued(orderId) == 0 || !item.rules().tracked()) {
      return 0;
    }
    List<Waiter> waiters = waiters();
    long missing = item.at(place).missing();
    for (int i = waiters.size() - 1; ; i--) {
      long share = Math.min(missing, waiters.get(i).units);
      if (waiters.get(i).orderId.equals(orderId)) {
        return share;
      }
      missing -= share;
    }
  }

  void goToTheEnd(String orderId, long units) {
    keepAtMost(orderId, 0);
    List<Waiter> waiters = waiters();
    waiters.add(new Waiter(orderId, units));
    store(waiters);
  }

  void keepAtMost(String orderId, long units) {
    List<Waiter> waiters = waiters();
    waiters.replaceAll(
        waiter ->
            waiter.orderId.equals(orderId)
                ? new Waiter(orderId, Math.min(units, waiter.units))
                : waiter);
    store(waiters);
  }
}
