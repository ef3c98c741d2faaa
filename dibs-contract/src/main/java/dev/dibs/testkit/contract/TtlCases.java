package dev.dibs.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Code;
import dev.dibs.Condition;
import dev.dibs.Event;
import dev.dibs.Put;
import dev.dibs.RecordKey;
import dev.dibs.RecordQuery;
import dev.dibs.StoredRecord;
import dev.dibs.Update;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Records with a deadline. */
abstract class TtlCases extends Cases {
  private static final RecordKey LOGIN = RecordKey.of("logins", "u1");
  private static final Duration DAY = Duration.ofDays(1);
  private static final Put PUT = Put.of(Map.of("token", "t"));
  private static final Update TOUCH = Update.of("ADD uses :one").value(":one", 1);

  @Test
  void anExpiredRecordIsGoneAtOnceAndReportedOnce() {
    done(dibs.records().put(LOGIN, PUT.ttl(DAY)));
    advance(DAY.minusMillis(1));
    done(rival().records().get(LOGIN));

    clock.advance(Duration.ofMillis(1));
    refused(Code.NOT_FOUND, rival().records().get(LOGIN));
    refused(Code.NOT_FOUND, dibs.records().update(LOGIN, TOUCH));
    done(dibs.records().check(LOGIN, Condition.of("attribute_not_exists(token)")));
    assertThat(all(10, paging -> dibs.records().query(RecordQuery.in("logins"), paging))).isEmpty();

    race(2, (on, i) -> CompletableFuture.completedFuture(on.sweep())).forEach(Cases::done);
    assertThat(eventTypes("logins/u1")).containsExactly("record.written", "record.removed");
    Event removal = events().get(1);
    assertThat(removal.cause()).isEqualTo(Event.Cause.EXPIRY);
    assertThat(removal.data()).containsEntry("old", Map.of("token", "t")).doesNotContainKey("new");
  }

  @Test
  void writingOverAnExpiredRecordReportsItsExpiryAndStartsAfresh() {
    String tag = dibs.records().put(LOGIN, PUT.ttl(DAY)).orThrow().etag();
    clock.advance(DAY);
    StoredRecord fresh = rival().records().update(LOGIN, TOUCH.upsert()).orThrow();
    advance(DAY);

    assertThat(fresh.value().attributes()).containsOnlyKeys("uses");
    assertThat(fresh.etag()).isNotEqualTo(tag);
    assertThat(dibs.records().get(LOGIN).orThrow()).isEqualTo(fresh);
    assertThat(events())
        .extracting(Event::cause)
        .containsExactly(Event.Cause.CALLER, Event.Cause.EXPIRY, Event.Cause.CALLER);
  }

  @Test
  void anUpdateKeepsTheDeadlineAndAPutReplacesIt() {
    Instant deadline = clock.instant().plus(DAY);
    done(dibs.records().put(LOGIN, PUT.expiresAt(deadline)));
    assertThat(dibs.records().update(LOGIN, TOUCH).orThrow().expiresAt()).isEqualTo(deadline);
    assertThat(dibs.records().update(LOGIN, TOUCH.ttl(DAY.multipliedBy(2))).orThrow().expiresAt())
        .isEqualTo(deadline.plus(DAY));
    advance(DAY);
    assertThat(dibs.records().put(LOGIN, PUT.overwrite()).orThrow().version()).isEqualTo(4);
    advance(DAY);
    assertThat(dibs.records().get(LOGIN).orThrow().expiresAt()).isNull();
  }

  @Test
  void anExpiryInTheWrongUnitIsRefused() {
    Instant now = clock.instant();
    invalid("ttl", dibs.records().put(LOGIN, PUT.ttl(Duration.ofSeconds(now.getEpochSecond()))));
    invalid("ttl", dibs.records().put(LOGIN, PUT.ttl(Duration.ZERO)));
    invalid(
        "expiresAt",
        dibs.records().put(LOGIN, PUT.expiresAt(Instant.ofEpochMilli(now.getEpochSecond()))));
    invalid(
        "expiresAt",
        dibs.records().put(LOGIN, PUT.expiresAt(Instant.ofEpochSecond(now.toEpochMilli()))));
    invalid("expiresAt", dibs.records().put(LOGIN, PUT.expiresAt(now.plus(DAY)).ttl(DAY)));
    assertThat(events()).isEmpty();
  }
}
