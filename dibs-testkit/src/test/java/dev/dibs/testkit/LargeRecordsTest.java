package dev.dibs.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Action;
import dev.dibs.Actions;
import dev.dibs.Code;
import dev.dibs.Dibs;
import dev.dibs.Event;
import dev.dibs.EventPage;
import dev.dibs.Outcome;
import dev.dibs.Paging;
import dev.dibs.RecordKey;
import dev.dibs.StoredRecord;
import dev.dibs.Value;
import dev.dibs.internal.Json;
import dev.dibs.internal.records.RecordState;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LargeRecordsTest {
  private static final Map<String, String> LARGE = Map.of("text", "x".repeat(400_000));

  @Test
  void manySmallValuesAreHeldAsTextAndStayTheSame() {
    Value item =
        Value.listOf(
            "é\n😀", new BigDecimal("1E-30"), new byte[] {1}, Value.setOf(1, 2), null, Map.of());
    Value.Document value = Value.Document.EMPTY.with("a", Collections.nCopies(1_000, item));
    byte[] json = Json.bytes(value);
    RecordState record = new RecordState(1, 1, 1, null, value);

    System.gc();
    assertThat(record.heapWeight()).isLessThan(2 * json.length);
    assertThat(record.weight()).isGreaterThan(record.encode().length);
    assertThat(Json.bytes(record.value())).isEqualTo(json);
    assertThat(record.value()).isEqualTo(value).hasSameHashCodeAs(value);
    assertThat(value).isEqualTo(record.value()).hasToString(record.value().toString());
    Value.Document decoded = ((RecordState) RecordState.KIND.decode(record.encode())).value();
    System.gc();
    assertThat(decoded.with("b", 1)).isEqualTo(value.with("b", 1));
  }

  @Test
  void answersPastTheLimitAreRefusedAndChangeNothing() {
    try (InMemoryDibs test = InMemoryDibs.start()) {
      Dibs dibs = test.dibs();
      dibs.records().put(key(0), LARGE).orThrow();
      Action<StoredRecord> get = Actions.records().get(key(0));
      List<Action<StoredRecord>> actions = new ArrayList<>(Collections.nCopies(42, get));
      actions.add(Actions.records().delete(key(0)));

      List<Outcome<?>> outcomes = new ArrayList<>(dibs.batch(actions));
      outcomes.subList(0, 42).forEach(Outcome::orThrow);
      assertThat(outcomes.get(42).code()).isEqualTo(Code.TOO_LARGE);
      assertThat(dibs.run(Actions.transaction(actions.subList(32, 43))).code())
          .isEqualTo(Code.TOO_LARGE);
      assertThat(dibs.run(Actions.transaction(actions.subList(0, 10))).orThrow().results())
          .hasSize(10);
    }
  }

  @Test
  void aPageOfEventsEndsEarlyAndLosesNone() {
    try (InMemoryDibs test = InMemoryDibs.start()) {
      Dibs dibs = test.dibs();
      Map<String, ?> value = Map.of("a", Collections.nCopies(110_000, true));
      dibs.batch(IntStream.range(0, 4).mapToObj(i -> Actions.records().put(key(i), value)).toList())
          .forEach(Outcome::orThrow);

      EventPage first = dibs.events().read(Paging.first()).orThrow();
      assertThat(first.events()).extracting(Event::subject).containsExactly("c/0", "c/1", "c/2");
      assertThat(dibs.events().read(Paging.first().after(first.next())).orThrow().events())
          .extracting(Event::subject)
          .containsExactly("c/3");
    }
  }

  private static RecordKey key(int number) {
    return RecordKey.of("c", Integer.toString(number));
  }
}
