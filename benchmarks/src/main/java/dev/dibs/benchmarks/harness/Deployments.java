package dev.dibs.benchmarks.harness;

import java.util.List;
import picocli.CommandLine.Option;

/** The options that say which parts of the deployed rows to run. */
public final class Deployments {
  @Option(
      names = {"-i", "--instances"},
      paramLabel = "N",
      split = ",",
      description = "Runs only these of a deployed row's numbers of instances.")
  List<Integer> instances = List.of();

  @Option(
      names = {"-v", "--variants"},
      paramLabel = "NAME",
      split = ",",
      description = "Runs only these of ${COMPLETION-CANDIDATES} in a deployed row.")
  List<Variant> variants = List.of(Variant.values());

  @Option(
      names = "--callers",
      paramLabel = "N",
      description = "Blocking callers of a fleet (default: ${DEFAULT-VALUE}).")
  int callers = 200;

  @Option(
      names = "--sale-units",
      paramLabel = "N",
      description = "Units of a sale that sells out (default: ${DEFAULT-VALUE}).")
  int saleUnits = 20_000;

  void check() {
    if (callers < 1 || instances.stream().anyMatch(count -> count < 1)) {
      throw new IllegalArgumentException("--callers and --instances must be above zero");
    }
    if (saleUnits < 100) {
      throw new IllegalArgumentException("--sale-units must be 100 or more");
    }
  }

  public boolean includes(int instanceCount, Variant variant) {
    return (instances.isEmpty() || instances.contains(instanceCount)) && variants.contains(variant);
  }

  /** The nearest number of callers that the instances can share evenly. */
  public int callers(int instanceCount) {
    return Math.max(1, Math.round((float) callers / instanceCount)) * instanceCount;
  }

  /** The seats of the hall that {@code seats} fills, in whole rows with a whole lead-in. */
  public int seats() {
    return saleUnits * 5 / 2 / 80 * 80;
  }

  public int saleUnits() {
    return saleUnits;
  }
}
