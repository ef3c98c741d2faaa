package dev.dibs.race.peers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.race.load.Checkout;
import dev.dibs.race.load.Cleanup;
import dev.dibs.race.load.Contender;
import dev.dibs.race.load.Database;
import dev.dibs.race.load.Disk;
import dev.dibs.race.load.Driver;
import dev.dibs.race.load.Entrant;
import dev.dibs.race.load.Lane;
import dev.dibs.race.load.Load;
import dev.dibs.race.load.Sale;
import dev.dibs.servers.LocalPostgres;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RecipeTest {
  static Stream<Named<Entrant>> peers() {
    Database database = new Database(LocalPostgres.shared().jdbcUrl(), Duration.ZERO);
    return Stream.concat(
            Arrays.stream(Recipe.values()).map(recipe -> recipe.entrant(database)),
            RocksShop.entrants(Disk.temporary()).stream())
        .map(entrant -> Named.of(entrant.name(), entrant));
  }

  @ParameterizedTest
  @MethodSource("peers")
  void aRepeatedOrderSucceedsAndTakesNothingMore(Entrant peer) throws Exception {
    try (Cleanup cleanup = new Cleanup()) {
      Contender shop = peer.setup().open(new Sale(1, 4, 2), cleanup);
      Lane.Blocking lane = (Lane.Blocking) shop.lanes(1).get(0);

      assertThat(lane.checkOut(order("first"))).isTrue();
      assertThat(lane.checkOut(order("first"))).isTrue();
      assertThat(lane.checkOut(order("second"))).isTrue();
      assertThat(lane.checkOut(order("late"))).isFalse();
      assertThat(lane.checkOut(order("first"))).isTrue();
      assertThat(shop.unitsSold()).containsExactly(4L);
    }
  }

  @ParameterizedTest
  @MethodSource("peers")
  void aCartThatIsShortOfOneItemTakesNothing(Entrant peer) throws Exception {
    try (Cleanup cleanup = new Cleanup()) {
      Contender shop = peer.setup().open(new Sale(3, 2, 2).withCarts(2, false), cleanup);
      Lane.Blocking lane = (Lane.Blocking) shop.lanes(1).get(0);

      assertThat(lane.checkOut(new Checkout("first", List.of("item-2", "item-1"), 2))).isTrue();
      assertThat(lane.checkOut(new Checkout("short", List.of("item-0", "item-1"), 2))).isFalse();
      assertThat(shop.unitsSold()).containsExactly(0L, 2L, 2L);
    }
  }

  @Test
  void everyRoundTripOfATransactionPaysTheDelay() throws Exception {
    Database far = new Database(LocalPostgres.shared().jdbcUrl(), Duration.ofMillis(5));
    try (Cleanup cleanup = new Cleanup()) {
      Driver driver = new Driver(Recipe.FOR_UPDATE.entrant(far), new Sale(1, 100, 1), cleanup);

      // Store the order, lock, update, commit.
      assertThat(driver.run(Load.ofBuyers(1, 10)).p50Millis()).isGreaterThan(3.5 * 5);
    }
  }

  private static Checkout order(String id) {
    return new Checkout(id, List.of("item-0"), 2);
  }
}
