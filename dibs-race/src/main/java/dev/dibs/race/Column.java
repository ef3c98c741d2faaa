package dev.dibs.race;

import static dev.dibs.race.Report.count;
import static dev.dibs.race.Report.millis;

import dev.dibs.race.Report.Finish;

/** A figure of the results, as the terminal and the page show it. */
enum Column {
  AT_ONCE("at once"),
  SOLD("sold"),
  OVERSOLD("oversold"),
  RETRIES("retries"),
  RATE("checkouts/s"),
  P50("p50 ms"),
  P99("p99 ms");

  final String title;

  Column(String title) {
    this.title = title;
  }

  double value(Finish finish) {
    return switch (this) {
      case AT_ONCE -> finish.atOnce();
      case SOLD -> (double) finish.sold();
      case OVERSOLD -> (double) finish.oversold();
      case RETRIES -> (double) finish.retries();
      case RATE -> (double) finish.checkoutsPerSecond();
      case P50 -> finish.p50Millis();
      case P99 -> finish.p99Millis();
    };
  }

  String text(Finish finish) {
    return this == P50 || this == P99 ? millis(value(finish)) : count((long) value(finish));
  }
}
