package dev.dibs.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Event;
import dev.dibs.internal.notes.Note;
import dev.dibs.simulation.model.Change;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Holds the events of a run, in the order in which they were committed, to the waiting list's
 * promise. It knows only what each order asked for, and counts what is free from the events.
 */
final class WaitingPromise {
  /**
   * What an order would take of each thing.
   *
   * @param brief whether its wait may have run out before an event says so
   */
  record Wish(Map<String, Long> units, boolean brief) {}

  private final Map<String, Wish> wishes;
  private final Tally tally;
  private final Map<String, Long> free = new HashMap<>();
  private final Map<String, Wish> waiters = new LinkedHashMap<>();

  WaitingPromise(Map<String, Wish> wishes, Tally tally) {
    this.wishes = wishes;
    this.tally = tally;
  }

  void check(List<World.Landed> commits) {
    for (World.Landed landed : commits) {
      // A sale that leaves notes got its units when it was made, which may be before any waiter.
      boolean reserved =
          landed.byCaller()
              && landed.commit().changes().stream().anyMatch(one -> one.value() instanceof Note);
      World.eventsOf(landed.commit()).forEach(event -> follow(event, reserved));
      if (firstServable(free.keySet()) != null) {
        tally.count("offers owed after a commit");
      }
    }
    assertThat(firstServable(free.keySet())).as("waiting: left unserved").isNull();
  }

  private void follow(Event event, boolean reserved) {
    String id = event.subject();
    Map<String, Long> freed = freedBy(event);
    if (event.type().startsWith("order.")) {
      Set<String> taken = new HashMap<>(freed).keySet();
      taken.removeIf(thing -> freed.get(thing) >= 0);
      String first = firstServable(taken);
      if (event.type().equals("order.offered")) {
        tally.count("offered");
        assertThat(waiters).as("waiting: who waited before %s", event).containsKey(id);
        assertThat(first == null || !cameBefore(first, id))
            .as("waiting: %s is older than %s", first, event)
            .isTrue();
      } else if (!reserved) {
        assertThat(first).as("waiting: passed by %s", event).isNull();
        if (!Collections.disjoint(taken, awaited())) {
          tally.count("a newcomer took what no waiter could use");
        }
      }
      if (!"waiting".equals(event.data().get("state"))) {
        waiters.remove(id);
      } else {
        assertThat(fits(wishes.get(id))).as("waiting: in vain, %s", event).isFalse();
        waiters.put(id, wishes.get(id));
      }
    }
    freed.forEach((thing, units) -> free.merge(thing, units, Long::sum));
    assertThat(free.values()).as("sold twice: free after %s", event).allMatch(units -> units >= 0);
  }

  private static Map<String, Long> freedBy(Event event) {
    Map<String, Long> freed = new HashMap<>();
    if (event.type().equals("item.created") || event.type().equals("item.adjusted")) {
      freed.put(event.subject(), Change.numbers(event.data(), "delta").get(0));
    } else if (event.type().equals("pool.updated")) {
      freed.put(event.subject(), Change.numbers(event.data(), "added").get(0));
    }
    for (Map<?, ?> movement : Change.movementsOf(event)) {
      if (movement.get("pool") instanceof String pool) {
        long units = Change.units(movement, "freed").size();
        freed.put(pool, units - Change.units(movement, "taken").size());
      } else {
        List<Long> moved = Change.numbers(movement, "held", "committed");
        freed.put((String) movement.get("sku"), -moved.get(0) - moved.get(1));
      }
    }
    return freed;
  }

  /** Returns the oldest waiter who wants any of these things and fits what is free. */
  private String firstServable(Set<String> things) {
    return waiters.keySet().stream()
        .filter(id -> !waiters.get(id).brief && fits(waiters.get(id)))
        .filter(id -> !Collections.disjoint(waiters.get(id).units.keySet(), things))
        .findFirst()
        .orElse(null);
  }

  private boolean fits(Wish wish) {
    return wish.units.entrySet().stream()
        .allMatch(want -> free.getOrDefault(want.getKey(), 0L) >= want.getValue());
  }

  private boolean cameBefore(String one, String other) {
    List<String> ids = List.copyOf(waiters.keySet());
    return ids.indexOf(one) < ids.indexOf(other);
  }

  private List<String> awaited() {
    return waiters.values().stream().flatMap(wish -> wish.units.keySet().stream()).toList();
  }
}
