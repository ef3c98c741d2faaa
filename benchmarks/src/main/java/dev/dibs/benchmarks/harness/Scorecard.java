package dev.dibs.benchmarks.harness;

import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;

/** Prints each figure against its target as it comes, and all of them again at the end. */
public final class Scorecard {
  private final PrintWriter out;
  private final List<String> lines = new ArrayList<>();
  private String row = "";
  private int missed;

  Scorecard(PrintWriter out) {
    this.out = out;
  }

  void begin(String rowName) {
    row = rowName;
  }

  /** Scores a ratio, if there is one. */
  public void atLeast(String what, OptionalDouble ratio, double target) {
    ratio.ifPresent(
        value -> score(what, round(value, RoundingMode.FLOOR), ">=", target, value >= target));
  }

  public void atMost(String what, double value, double target) {
    score(what, round(value, RoundingMode.CEILING), "<=", target, value <= target);
  }

  /** Rounds away from the target, so that a miss never prints as a hit. */
  private static BigDecimal round(double value, RoundingMode mode) {
    return BigDecimal.valueOf(value).setScale(2, mode);
  }

  private void score(String what, BigDecimal value, String relation, double target, boolean met) {
    String goal = BigDecimal.valueOf(target).stripTrailingZeros().toPlainString();
    String line =
        "%-48s %8s  target %s %-4s %s"
            .formatted(what, value, relation, goal, met ? "met" : "MISSED");
    out.println("  " + line);
    lines.add("%-12s %s".formatted(row, line));
    if (!met) {
      missed++;
    }
  }

  public void printSummary() {
    if (!lines.isEmpty()) {
      out.printf("%nTargets: %d of %d met%n", lines.size() - missed, lines.size());
      lines.forEach(out::println);
    }
  }
}
