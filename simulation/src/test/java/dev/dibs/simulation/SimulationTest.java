package dev.dibs.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Code;
import dev.dibs.internal.notes.Note;
import dev.dibs.store.Loading;
import dev.dibs.store.StoreException;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Runs the simulation. See docs/simulation.md. */
class SimulationTest {
  private static final int QUICK = 200;

  @Test
  @Timeout(value = 2, unit = TimeUnit.HOURS)
  void everyRunKeepsTheGuarantees() {
    Tally tally = new Tally();
    Seeds.each(QUICK, seed -> new Simulation(seed, tally).run());

    System.out.println(tally.counts());
  }

  @Test
  void aFewRunsMeetEveryFaultAndEveryOutcome() {
    Tally tally = new Tally();
    for (long seed = -90; seed < 0; seed++) {
      new Simulation(seed, tally).run();
    }

    Tally expected = new Tally();
    Stream.of(Weather.Fault.values()).forEach(expected::count);
    Stream.of(Loading.values()).forEach(loading -> expected.count("loading: " + loading));
    Stream.of(StoreException.Problem.values())
        .forEach(problem -> expected.count("retry: " + problem));
    EnumSet.range(Code.OVERLOADED, Code.OUTCOME_UNKNOWN)
        .forEach(code -> expected.count("answer: " + code));
    Stream.of(LockTable.Mode.values())
        .forEach(mode -> expected.count("waited for a lock: " + mode));
    Stream.of(Note.Step.values()).forEach(step -> expected.count("note settled: " + step));
    Stream.of(
            "late commit landed",
            "shift passed a rival's",
            "shift refused",
            "share kept",
            "share given up",
            "passed over a locked unit",
            "committed by a caller",
            "rolled back",
            "rolled back to a savepoint",
            "worked on a caller's thread",
            "sold out by a note")
        .forEach(expected::count);
    assertThat(tally.counts().keySet()).containsAll(expected.counts().keySet());
  }

  @Test
  void aSeedReplaysExactly() {
    Set<String> traces = new HashSet<>();
    for (long seed = 1; seed <= 8; seed++) {
      String trace = traceOf(seed);
      assertThat(traceOf(seed)).isEqualTo(trace);
      traces.add(trace);
    }
    assertThat(traces).hasSize(8);
  }

  private static String traceOf(long seed) {
    Simulation simulation = new Simulation(seed, new Tally());
    simulation.run();
    return simulation.trace();
  }
}
