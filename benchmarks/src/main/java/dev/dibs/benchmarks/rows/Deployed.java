package dev.dibs.benchmarks.rows;

import dev.dibs.benchmarks.harness.Bench;
import dev.dibs.benchmarks.harness.Figure;
import dev.dibs.benchmarks.harness.Row;
import dev.dibs.benchmarks.harness.Variant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** Work as applications are deployed, beside the best SQL for it. */
record Deployed(String title, Workload workload, List<Target> targets) implements Row {
  static final String NOTHING_CHOSEN =
      "  --instances and --variants leave nothing of this row to run.";

  private static final double VARIANTS_RATIO = 1.5;

  /** How many times the rate of its SQL a number of instances is to reach. */
  record Target(int instances, Variant variant, double ratio) {}

  static Deployed of(String title, Workload workload) {
    return new Deployed(title + ", PostgreSQL 1 ms away", workload, List.of());
  }

  Deployed target(int instances, double ratio) {
    return with(new Target(instances, Variant.PLAIN, ratio));
  }

  Deployed variantsWith(int instances) {
    return with(new Target(instances, Variant.LIMIT, VARIANTS_RATIO))
        .with(new Target(instances, Variant.SELLOUT, VARIANTS_RATIO));
  }

  private Deployed with(Target target) {
    return new Deployed(
        title, workload, Stream.concat(targets.stream(), Stream.of(target)).toList());
  }

  @Override
  public void run(Bench bench) throws Exception {
    List<Target> chosen =
        targets.stream()
            .filter(target -> bench.deployments().includes(target.instances, target.variant))
            .toList();
    if (chosen.isEmpty()) {
      bench.out().println(NOTHING_CHOSEN);
      return;
    }
    bench.steady().printHeading();
    Map<Variant, Figure> bestSql = new HashMap<>();
    Map<Target, Figure> dibs = new HashMap<>();
    for (Target target : chosen) {
      if (bench.withPeers() && !bestSql.containsKey(target.variant)) {
        List<Figure> peers = workload.measurePeers(bench, target.variant);
        peers.forEach(bench.steady()::print);
        bestSql.put(target.variant, Workload.fastest(peers));
      }
      Figure figure = workload.measureDibs(bench, target.instances, target.variant);
      bench.steady().print(figure);
      dibs.put(target, figure);
    }
    for (Target target : chosen) {
      Figure own = dibs.get(target);
      Figure sql = bestSql.get(target.variant);
      if (own != null && sql != null) {
        String what = Workload.describe(target.instances, target.variant) + " / the best SQL";
        bench.score().atLeast(what, OptionalDouble.of(own.rate() / sql.rate()), target.ratio);
      }
    }
  }
}
