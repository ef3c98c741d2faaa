package dev.dibs.benchmarks.contenders;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.race.load.Checkout;
import dev.dibs.race.load.Cleanup;
import dev.dibs.race.load.Contender;
import dev.dibs.race.load.Database;
import dev.dibs.race.load.Entrant;
import dev.dibs.race.load.Lane;
import dev.dibs.race.load.Sale;
import dev.dibs.race.peers.SqlRecipe;
import dev.dibs.servers.LocalPostgres;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class OneTripTest {
  private final Database database = new Database(LocalPostgres.shared().jdbcUrl(), Duration.ZERO);

  @Test
  void aRepeatAndACartThatIsShortTakeNothing() throws Exception {
    Sale sale = new Sale(3, 1, 1).withCarts(2, false);
    try (Cleanup cleanup = new Cleanup()) {
      Contender shop = open(OneTrip.purchase(sale), sale, cleanup);

      assertThat(buys(shop, "first", 1, "item-2", "item-1")).isTrue();
      assertThat(buys(shop, "first", 1, "item-2", "item-1")).isTrue();
      assertThat(buys(shop, "short", 1, "item-0", "item-1")).isFalse();
      assertThat(shop.unitsSold()).containsExactly(0L, 1L, 1L);
    }
  }

  @Test
  void aBuyerGetsNoMoreThanTheLimit() throws Exception {
    Sale sale = new Sale(1, 100, 1);
    try (Cleanup cleanup = new Cleanup()) {
      Contender shop = open(OneTrip.limitedHoldThenConfirm(sale), sale, cleanup);

      assertThat(buys(shop, "greedy", OneTrip.BUYERS_LIMIT + 1, "item-0")).isFalse();
      assertThat(buys(shop, "modest", OneTrip.BUYERS_LIMIT, "item-0")).isTrue();
      assertThat(shop.unitsSold()).containsExactly((long) OneTrip.BUYERS_LIMIT);
    }
  }

  @Test
  void aPoolSellsToItsLastUnitWhereverTheSearchStarts() throws Exception {
    Sale sale = new Sale(1, 30, 1);
    try (Cleanup cleanup = new Cleanup()) {
      Contender shop = open(OneTrip.anyUnit(sale), sale, cleanup);

      for (int buyer = 0; buyer <= 30; buyer++) {
        assertThat(buys(shop, "order-" + buyer, 1, "item-0")).isEqualTo(buyer < 30);
      }
      assertThat(shop.unitsSold()).containsExactly(30L);
    }
  }

  private Contender open(SqlRecipe recipe, Sale sale, Cleanup cleanup) throws Exception {
    return recipe.entrant("peer", Entrant.Kind.SOUND, database).setup().open(sale, cleanup);
  }

  private static boolean buys(Contender shop, String id, int quantity, String... skus)
      throws Exception {
    Lane.Blocking lane = (Lane.Blocking) shop.lanes(1).get(0);
    return lane.checkOut(new Checkout(id, List.of(skus), quantity));
  }
}
