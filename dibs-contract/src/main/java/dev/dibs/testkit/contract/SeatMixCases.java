package dev.dibs.testkit.contract;

import static dev.dibs.testkit.contract.SeatCases.seatsOf;
import static dev.dibs.testkit.contract.SeatCases.unitsOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Code;
import dev.dibs.Dibs;
import dev.dibs.Line;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import dev.dibs.Outcome;
import dev.dibs.Reason;
import dev.dibs.SeatMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random steps on a hall, held to a model that looks at every seat each time. */
abstract class SeatMixCases extends ShopCases {
  private static final String FREE = "";
  private static final String BLOCKED = "blocked";

  private final List<List<String>> rows = new ArrayList<>();

  /** Who has each seat, in the order of the hall. */
  private final Map<String, String> owners = new LinkedHashMap<>();

  private final List<String> carts = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void aHallAgreesWithItsModel(long seed) {
    Random random = new Random(seed);
    for (int step = 0; step < crowd(200) + 20; step++) {
      Dibs instance = random.nextBoolean() ? dibs : rival();
      int choice = step < 3 ? 0 : random.nextInt(30);
      String id = "o" + step;
      if (choice == 0) {
        addRow(instance, "R" + step + "-", 1 + random.nextInt(14));
      } else if (choice < 12) {
        party(instance, id, 1 + random.nextInt(6));
      } else if (choice < 14) {
        any(instance, id, 1 + random.nextInt(4));
      } else if (choice < 17) {
        named(instance, id, pick(random, List.copyOf(owners.keySet())));
      } else if (choice < 20) {
        toggleBlock(instance, pick(random, List.copyOf(owners.keySet())));
      } else if (!carts.isEmpty() && choice < 24) {
        resize(instance, pick(random, carts), 2 + random.nextInt(5));
      } else if (!carts.isEmpty()) {
        String cart = pick(random, carts);
        done(instance.orders().cancel(cart));
        carts.remove(cart);
        give(seatsWith(cart), FREE);
      }
      SeatMap map = instance.pools().map(POOL).orThrow();
      assertThat(map.rows().stream().map(SeatMap.Row::states))
          .as("step %d", step)
          .containsExactlyElementsOf(rows.stream().map(this::states).toList());
    }
    assertThat(dibs.pools().get(POOL).orThrow().available()).isEqualTo(seatsWith(FREE).size());
  }

  private static String pick(Random random, List<String> from) {
    return from.get(random.nextInt(from.size()));
  }

  private void addRow(Dibs instance, String name, int seats) {
    done(instance.pools().addRow(POOL, name, seatsOf(name, seats)));
    rows.add(seatsOf(name, seats));
    give(seatsOf(name, seats), FREE);
  }

  private void party(Dibs instance, String id, int size) {
    Outcome<Order> outcome =
        instance.orders().place(NewOrder.withId(id).adjacent(POOL, size).holdFor(HOLD));
    if (fits(outcome, size)) {
      assertThat(unitsOf(outcome)).isEqualTo(best(size));
      hold(id, unitsOf(outcome));
    }
  }

  private void resize(Dibs instance, String cart, int size) {
    List<String> own = seatsWith(cart);
    give(own, FREE);
    Outcome<Order> outcome = instance.orders().amend(cart, List.of(Line.adjacent(POOL, size)));
    if (!fits(outcome, size)) {
      give(own, cart);
      return;
    }
    List<String> units = unitsOf(outcome);
    List<List<String>> near =
        runs(size).stream().filter(run -> !Collections.disjoint(run, own)).toList();
    if (near.isEmpty()) {
      assertThat(units).isEqualTo(best(size));
    } else {
      assertThat(units).hasSize(size).containsAnyElementsOf(own);
      assertThat(near).anyMatch(run -> Collections.indexOfSubList(run, units) >= 0);
    }
    give(units, cart);
  }

  private void any(Dibs instance, String id, int count) {
    Outcome<Order> outcome =
        instance.orders().place(NewOrder.withId(id).anyOf(POOL, count).holdFor(HOLD));
    if (seatsWith(FREE).size() < count) {
      refused(Code.OUT_OF_STOCK, outcome);
    } else {
      assertThat(unitsOf(outcome)).isEqualTo(seatsWith(FREE).subList(0, count));
      hold(id, unitsOf(outcome));
    }
  }

  private void named(Dibs instance, String id, String seat) {
    Outcome<Order> outcome =
        instance.orders().place(NewOrder.withId(id).unit(POOL, seat).holdFor(HOLD));
    if (owner(seat).equals(FREE)) {
      hold(id, unitsOf(outcome));
    } else {
      refused(Code.UNIT_TAKEN, outcome);
    }
  }

  private void toggleBlock(Dibs instance, String seat) {
    List<String> seats = List.of(seat);
    switch (owner(seat)) {
      case FREE -> {
        done(instance.pools().block(POOL, seats));
        give(seats, BLOCKED);
      }
      case BLOCKED -> {
        done(instance.pools().unblock(POOL, seats));
        give(seats, FREE);
      }
      default -> refused(Code.IN_USE, instance.pools().block(POOL, seats));
    }
  }

  /** Tells whether a party fits, and checks the refusal if it does not. */
  private boolean fits(Outcome<Order> outcome, int size) {
    if (seatsWith(FREE).size() < size) {
      refused(Code.OUT_OF_STOCK, outcome);
    } else if (runs(size).isEmpty()) {
      int longest = runs(1).stream().mapToInt(List::size).max().orElseThrow();
      assertThat(refused(Code.NOT_ADJACENT, outcome))
          .isEqualTo(new Reason.NotAdjacent(POOL, size, longest));
    }
    return !runs(size).isEmpty();
  }

  private List<String> best(int size) {
    String first = runs(size).get(0).get(0);
    List<String> row = rows.stream().filter(one -> one.contains(first)).findFirst().orElseThrow();
    return runs(size).stream()
        .filter(row::containsAll)
        .min(
            Comparator.comparing((List<String> run) -> run.size() == size + 1)
                .thenComparing(List::size))
        .orElseThrow()
        .subList(0, size);
  }

  /** Returns each run of at least so many free neighbours, in the order of the hall. */
  private List<List<String>> runs(int atLeast) {
    List<List<String>> runs = new ArrayList<>();
    for (List<String> row : rows) {
      runs.add(new ArrayList<>());
      for (String seat : row) {
        if (owner(seat).equals(FREE)) {
          runs.get(runs.size() - 1).add(seat);
        } else {
          runs.add(new ArrayList<>());
        }
      }
    }
    return runs.stream().filter(run -> run.size() >= atLeast).toList();
  }

  private String states(List<String> row) {
    return row.stream()
        .map(this::owner)
        .map(owner -> owner.equals(FREE) ? "f" : owner.equals(BLOCKED) ? "b" : "t")
        .collect(Collectors.joining());
  }

  private String owner(String seat) {
    return Objects.requireNonNull(owners.get(seat));
  }

  private List<String> seatsWith(String owner) {
    return owners.keySet().stream().filter(seat -> owner(seat).equals(owner)).toList();
  }

  private void hold(String id, List<String> seats) {
    carts.add(id);
    give(seats, id);
  }

  private void give(List<String> seats, String owner) {
    seats.forEach(seat -> owners.put(seat, owner));
  }
}
