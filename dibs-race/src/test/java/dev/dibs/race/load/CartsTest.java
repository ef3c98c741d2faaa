package dev.dibs.race.load;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class CartsTest {
  @Test
  void theNthItemIsChosenInProportionToOneOverNWhereverItsSkuSorts() {
    Carts carts = new Carts(new Sale(1_000, Sale.PLENTY, 1).withCarts(1, true));

    List<Map.Entry<String, Long>> ranking =
        LongStream.range(0, 200_000)
            .mapToObj(buyer -> carts.of(buyer).get(0))
            .collect(groupingBy(sku -> sku, counting()))
            .entrySet()
            .stream()
            .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
            .toList();

    for (int n : List.of(2, 3, 10)) {
      assertThat(ranking.get(n - 1).getValue() * n)
          .isCloseTo(ranking.get(0).getValue(), withinPercentage(5));
    }
    assertThat(ranking.stream().limit(100).filter(item -> item.getKey().compareTo("item-55") < 0))
        .hasSizeBetween(35, 65);
  }

  @Test
  void dividedStockIsExactlyWhatTheFirstBuyersWant() {
    Sale sale = new Sale(50, 0, 2).withCarts(3, true).withStockInAll(600);
    Carts carts = new Carts(sale);
    long[] left = sale.stocks();

    for (int buyer = 0; buyer < 100; buyer++) {
      assertThat(carts.of(buyer)).hasSize(3).doesNotHaveDuplicates();
      carts.of(buyer).forEach(sku -> left[Sale.item(sku)] -= 2);
    }

    assertThat(left).containsOnly(0);
  }
}
