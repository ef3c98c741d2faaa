package dev.dibs.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.internal.orders.Allowance;
import dev.dibs.store.Commit;
import dev.dibs.store.Log;
import dev.dibs.store.PackedEvents;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A store's log. */
abstract class LogCases extends RawCases {
  private int entries;

  static PackedEvents lines(int count) {
    String line = "[\"counter.changed\",\"바나나\",1,0,{}]\n";
    return new PackedEvents(count, line.repeat(count).getBytes(StandardCharsets.UTF_8));
  }

  private void append(PackedEvents events) {
    send(commit(events, List.of(Commit.Change.insert(plain("e" + entries++), new Allowance(1)))));
  }

  /** Reads on until no segment is left, asking for one event at a time. */
  private List<Log.Segment> segmentsFrom(long from) {
    List<Log.Segment> segments = new ArrayList<>();
    for (Log.Slice slice = store.log().read(from, 1);
        !slice.segments().isEmpty();
        slice = store.log().read(slice.next(), 1)) {
      segments.addAll(slice.segments());
    }
    return segments;
  }

  private List<Integer> countsFrom(long from) {
    return segmentsFrom(from).stream().map(segment -> segment.events().count()).toList();
  }

  private void trim(long cutoff) {
    await("the log is trimmed", () -> !store.log().trim(cutoff));
  }

  @Test
  void theLogHasEachCommitWithEventsOnceAndKeepsItsPlace() {
    append(lines(1));
    append(PackedEvents.NONE);
    append(PackedEvents.NONE);
    assertThat(countsFrom(1)).containsExactly(1);
    append(lines(3));
    List<Log.Segment> segments = segmentsFrom(1);
    restart();
    append(lines(2));

    assertThat(countsFrom(1)).containsExactly(1, 3, 2);
    assertThat(countsFrom(segments.get(1).position())).containsExactly(3, 2);
    assertThat(segments.get(1).events().lines()).isEqualTo(lines(3).lines());
    assertThat(segments.get(1).at()).isEqualTo(clock.millis());
  }

  @Test
  void theEndIsPastAllThatWasCommittedAndBeforeAllThatFollows() {
    assertThat(store.log().end()).isPositive();
    append(lines(1));
    long end = store.log().end();
    assertThat(countsFrom(end)).isEmpty();
    append(lines(2));
    assertThat(countsFrom(end)).containsExactly(2);
  }

  @Test
  void trimmingDropsOnlyWhatIsOlderThanTheCutoff() {
    append(lines(1));
    long dropped = segmentsFrom(1).get(0).position();
    clock.advance(Duration.ofDays(1));
    append(lines(2));
    long kept = segmentsFrom(1).get(1).position();

    trim(clock.millis());

    assertThat(countsFrom(1)).containsExactly(2);
    assertThat(store.log().read(1, 1).firstKept()).isBetween(dropped + 1, kept);
  }

  @Test
  void positionsAreNotUsedAgainAfterTheWholeLogWasTrimmed() {
    append(lines(1));
    long end = store.log().end();
    clock.advance(Duration.ofDays(1));
    trim(clock.millis());
    restart();
    append(lines(2));

    assertThat(countsFrom(1)).containsExactly(2);
    assertThat(countsFrom(end)).containsExactly(2);
    assertThat(store.log().read(end, 1).firstKept()).isLessThanOrEqualTo(end);
  }
}
