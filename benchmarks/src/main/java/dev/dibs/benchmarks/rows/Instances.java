package dev.dibs.benchmarks.rows;

import dev.dibs.benchmarks.harness.Bench;
import dev.dibs.benchmarks.harness.Entry;
import dev.dibs.benchmarks.harness.Figures;
import dev.dibs.benchmarks.harness.Row;
import dev.dibs.race.DibsShop;
import dev.dibs.race.load.Result;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;

/** Rival instances, each with its own engine, cache and connections, sharing the same load. */
final class Instances implements Row {
  private static final int INSTANCES = 4;

  @Override
  public String title() {
    return "four instances on one hot item, PostgreSQL";
  }

  @Override
  public void run(Bench bench) throws Exception {
    Entry one = bench.dibs(DibsShop.postgres(bench.database()), Sales.HOT_ITEM);
    Entry four = bench.dibs(DibsShop.instances(bench.database(), INSTANCES), Sales.HOT_ITEM);
    Figures figures = bench.measure(List.of(one, four));
    bench.score().atLeast("four instances / one", figures.ratio(four, one), 0.6);
    OptionalDouble fairness = OptionalDouble.of(figures.of(four).median(Instances::fairness));
    bench.score().atLeast("slowest instance / an even share", fairness, 0.25);
  }

  private static double fairness(Result round) {
    long[] answers = new long[INSTANCES];
    for (int lane = 0; lane < round.inFlight(); lane++) {
      answers[lane % INSTANCES] += round.answersByLane().get(lane);
    }
    return (double) Arrays.stream(answers).min().orElseThrow() * INSTANCES / round.answers();
  }
}
