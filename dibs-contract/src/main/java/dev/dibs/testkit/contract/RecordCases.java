package dev.dibs.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Code;
import dev.dibs.Condition;
import dev.dibs.Done;
import dev.dibs.Paging;
import dev.dibs.Put;
import dev.dibs.RecordKey;
import dev.dibs.RecordQuery;
import dev.dibs.RecordVersion;
import dev.dibs.StoredRecord;
import dev.dibs.Update;
import dev.dibs.Value;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Records: versions, conditions, updates and queries. */
abstract class RecordCases extends Cases {
  private static final RecordKey BANANA = RecordKey.of("fruit", "바나나");

  record Fruit(int left, @RecordVersion @Nullable String version) {
    Fruit less(int sold) {
      return new Fruit(left - sold, version);
    }
  }

  private StoredRecord banana() {
    return dibs.records().get(BANANA).orThrow();
  }

  @Test
  void ofTwoWritersWhoReadOneVersionOneWins() {
    Map.of("바나나", 10, "사과", 5, "오렌지", 7)
        .forEach(
            (name, left) ->
                done(dibs.records().put(RecordKey.of("fruit", name), new Fruit(left, null))));
    Fruit read = dibs.records().get(BANANA, Fruit.class).orThrow();
    assertThat(read).isEqualTo(new Fruit(10, banana().etag()));

    assertWinners(
        1,
        Code.VERSION_CONFLICT,
        race(2, (on, i) -> on.async().records().put(BANANA, read.less(1))));
    assertThat(banana().as(Fruit.class)).isEqualTo(new Fruit(9, banana().etag()));
    assertThat(banana().version()).isEqualTo(2);
    refused(Code.ALREADY_EXISTS, dibs.records().put(BANANA, new Fruit(1, null)));
  }

  @Test
  void aCopyOfADeletedRecordDoesNotReplaceItsSuccessor() {
    Fruit stale = dibs.records().put(BANANA, new Fruit(10, null)).orThrow().as(Fruit.class);
    done(rival().records().delete(BANANA));
    refused(Code.VERSION_CONFLICT, dibs.records().put(BANANA, stale));
    done(rival().records().put(BANANA, new Fruit(3, null)));

    refused(Code.VERSION_CONFLICT, dibs.records().put(BANANA, stale));
    assertThat(banana().as(Fruit.class).left()).isEqualTo(3);
  }

  @Test
  void aVersionOfTheUsersOwnWorksAsACondition() {
    done(dibs.records().put(BANANA, Map.of("QuantityLeft", 10, "Version", 1)));
    Update buy =
        Update.of("SET QuantityLeft = QuantityLeft - :qty, Version = :new_v")
            .when("Version = :expected_v")
            .values(Map.of(":qty", 3, ":new_v", 2, ":expected_v", 1));

    assertWinners(
        1, Code.CONDITION_FAILED, race(2, (on, i) -> on.async().records().update(BANANA, buy)));
    assertThat(banana().value()).isEqualTo(Value.of(Map.of("QuantityLeft", 7, "Version", 2)));
  }

  @Test
  void modifyReadsAgainAndGivesUpAfterThreeRetries() {
    done(
        dibs.records()
            .put(BANANA, Put.of(Map.of("left", 100, "origin", "Jeju")).ttl(Duration.ofDays(1))));
    StoredRecord first = banana();
    AtomicInteger interruptions = new AtomicInteger(4);
    UnaryOperator<Fruit> sellOne =
        fruit -> {
          if (interruptions.getAndDecrement() > 0) {
            done(rival().records().update(BANANA, Update.of("ADD left :n").value(":n", -10)));
          }
          return fruit.less(1);
        };

    refused(Code.VERSION_CONFLICT, dibs.records().modify(BANANA, Fruit.class, sellOne));
    assertThat(interruptions).hasValue(0);
    interruptions.set(3);
    done(dibs.async().records().modify(BANANA, Fruit.class, sellOne).join());
    assertThat(banana().value()).isEqualTo(first.value().with("left", 29));
    assertThat(banana().expiresAt()).isEqualTo(first.expiresAt());
  }

  @Test
  void aPutReplacesOnlyWithATagOrOverwriteAndNoTagOutlivesADeletion() {
    Map<String, Integer> value = Map.of("left", 1);
    String tag = dibs.records().put(BANANA, value).orThrow().etag();
    refused(
        Code.ALREADY_EXISTS,
        dibs.records().put(BANANA, Put.of(value).when("attribute_exists(left)")));
    refused(
        Code.CONDITION_FAILED,
        dibs.records().put(BANANA, Put.of(value).overwrite().when("left <> left")));
    refused(
        Code.CONDITION_FAILED, dibs.records().delete(BANANA, Condition.of("attribute_exists(x)")));
    done(rival().records().ifMatch(tag).delete(BANANA));
    refused(Code.NOT_FOUND, dibs.records().delete(BANANA));
    refused(Code.VERSION_CONFLICT, dibs.records().ifMatch(tag).put(BANANA, value));

    assertThat(rival().records().put(BANANA, value).orThrow().version()).isEqualTo(1);
    refused(Code.VERSION_CONFLICT, dibs.records().ifMatch(tag).put(BANANA, value));
    done(dibs.records().put(BANANA, Put.of(Map.of("left", 2)).overwrite()));
    assertThat(eventTypes("fruit/바나나"))
        .containsExactly("record.written", "record.removed", "record.written", "record.written");
    assertThat(events().get(3).data())
        .containsEntry("old", value)
        .containsEntry("new", Map.of("left", 2));
  }

  @Test
  void anUpdateCreatesOnlyWhenAskedAndNoneIsLost() {
    Update add = Update.of("ADD total :tenth").value(":tenth", new BigDecimal("0.1"));
    refused(Code.NOT_FOUND, dibs.records().update(BANANA, add));
    int updates = crowd(300);
    race(updates, (on, i) -> on.async().records().update(BANANA, add.upsert()))
        .forEach(Cases::done);

    invalid("update", dibs.records().update(BANANA, Update.of("SET a = total, b = missing")));
    invalid("condition", dibs.records().update(BANANA, add.when("total >")));
    assertThat(banana().value())
        .isEqualTo(Value.of(Map.of("total", BigDecimal.valueOf(updates, 1))));
    assertThat(banana().version()).isEqualTo(updates);
  }

  @Test
  void everyTypeSurvivesARestartAndAReplay() {
    byte[] bytes = {0, -1};
    Value.Document value =
        Value.Document.EMPTY
            .with("text", "'\"\\\0\n😀")
            .with(
                "numbers",
                Value.listOf(new BigDecimal("1e-130"), new BigDecimal("9".repeat(38) + "e88")))
            .with("others", Value.listOf(bytes, true, null, "", Map.of(), List.of()))
            .with(
                "sets",
                Value.listOf(
                    Value.setOf("a"), Value.setOf(1, 2), Value.setOf(bytes, new byte[] {1})))
            .with("version", "the user's own");
    RecordKey key = RecordKey.of("c".repeat(255), "k".repeat(255), "s".repeat(255));
    StoredRecord written = dibs.records().idempotencyKey("k").put(key, value).orThrow();
    restart();

    assertThat(dibs.records().get(key).orThrow().value()).isEqualTo(value);
    assertThat(dibs.records().idempotencyKey("k").put(key, value))
        .isEqualTo(new Done<>(written, Done.Effect.CREATED, true));
  }

  @Test
  void aLargeRecordCanBeChangedAndDeletedButNotGrowPastTheLimit() {
    done(dibs.records().put(BANANA, Map.of("a", "x".repeat(300_000))));
    refused(Code.TOO_LARGE, dibs.records().update(BANANA, Update.of("SET b = a")));
    refused(Code.TOO_LARGE, dibs.records().put(BANANA, Map.of("a", "x".repeat(Value.MAX_BYTES))));
    done(dibs.records().update(BANANA, Update.of("SET b = a REMOVE a")));
    assertThat(dibs.records().delete(BANANA).orThrow().value().attributes()).containsOnlyKeys("b");
  }

  @Test
  void aQueryFiltersAndPagesInSortOrder() {
    List<String> sorts = List.of("0", "1", "1/a", "Z", "a", "\uffff", "😀");
    for (int i = sorts.size() - 1; i >= 0; i--) {
      done(dibs.records().put(RecordKey.of("c", "k", sorts.get(i)), Map.of("n", i)));
    }
    for (RecordKey other :
        List.of(RecordKey.of("c", "k"), RecordKey.of("c", "k/1"), RecordKey.of("cc", "k"))) {
      done(dibs.records().put(other, Map.of()));
    }
    RecordQuery ofKey = RecordQuery.in("c").key("k");

    assertThat(
            all(2, paging -> dibs.records().query(ofKey.filter("n >= :n").value(":n", 1), paging)))
        .extracting(StoredRecord::sort)
        .isEqualTo(sorts.subList(1, sorts.size()));
    assertThat(all(3, paging -> dibs.records().query(ofKey, paging))).hasSize(8);
    assertThat(dibs.records().query(ofKey, Paging.first(8)).orThrow().next()).isNull();
    assertThat(all(100, paging -> dibs.records().query(RecordQuery.in("c"), paging))).hasSize(9);
    invalid("filter", dibs.records().query(ofKey.filter("n = 1"), Paging.first()));
    invalid("after", dibs.records().query(ofKey, Paging.first().after("Yx9rHwA")));
  }
}
