package dev.dibs.benchmarks.rows;

import dev.dibs.benchmarks.harness.Bench;
import dev.dibs.benchmarks.harness.Figure;
import dev.dibs.benchmarks.harness.Row;
import dev.dibs.benchmarks.harness.Variant;
import dev.dibs.race.load.Result;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;

/** However many instances share the callers, no call is to fail or to wait long. */
final class FleetSizes implements Row {
  private static final List<Integer> INSTANCES = List.of(1, 2, 4, 12, 32);
  private static final double LONGEST_P99_MILLIS = 100;

  @Override
  public String title() {
    return "failures and latency with 1 to 32 instances, PostgreSQL 1 ms away";
  }

  @Override
  public void run(Bench bench) throws Exception {
    List<Integer> chosen =
        INSTANCES.stream()
            .filter(count -> bench.deployments().includes(count, Variant.PLAIN))
            .toList();
    if (chosen.isEmpty()) {
      bench.out().println(Deployed.NOTHING_CHOSEN);
      return;
    }
    run(bench, Workload.HOT, chosen);
    run(bench, Workload.CARTS, chosen);
  }

  private static void run(Bench bench, Workload workload, List<Integer> chosen) throws Exception {
    bench.out().println("  " + workload.label);
    bench.steady().printHeading();
    Map<Integer, Double> p99 = new TreeMap<>();
    for (int instances : chosen) {
      try {
        Figure figure = workload.measureDibs(bench, instances, Variant.PLAIN);
        bench.steady().print(figure);
        p99.put(instances, figure.median(Result::p99Millis));
      } catch (ExecutionException e) {
        bench
            .out()
            .printf(
                "  Dibs, %s: %s%n", Workload.describe(instances, Variant.PLAIN), e.getMessage());
      }
    }
    p99.forEach(
        (instances, millis) -> {
          String fleet = Workload.describe(instances, Variant.PLAIN);
          bench
              .score()
              .atMost(workload.label + ", " + fleet + ", p99 ms", millis, LONGEST_P99_MILLIS);
        });
    bench
        .score()
        .atMost(workload.label + ", fleets in which a call failed", chosen.size() - p99.size(), 0);
  }
}
