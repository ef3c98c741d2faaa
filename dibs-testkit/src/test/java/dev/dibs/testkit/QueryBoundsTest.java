package dev.dibs.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Page;
import dev.dibs.Paging;
import dev.dibs.RecordKey;
import dev.dibs.RecordQuery;
import dev.dibs.Records;
import dev.dibs.StoredRecord;
import java.util.Map;
import org.junit.jupiter.api.Test;

class QueryBoundsTest {
  @Test
  void aFilterThatMatchesLittleIsAnsweredInBoundedPages() {
    try (InMemoryDibs test = InMemoryDibs.start()) {
      Records records = test.dibs().records();
      for (int i = 10; i < 40; i++) {
        records
            .put(RecordKey.of("c", "k" + i), Map.of("n", i, "text", "x".repeat(400_000)))
            .orThrow();
      }
      RecordQuery last = RecordQuery.in("c").filter("n = :n").value(":n", 39);

      Page<StoredRecord> first = records.query(last, Paging.first()).orThrow();
      assertThat(first.values()).isEmpty();
      Page<StoredRecord> second = records.query(last, Paging.first().after(first.next())).orThrow();
      assertThat(second.values()).isEmpty();
      Page<StoredRecord> third = records.query(last, Paging.first().after(second.next())).orThrow();
      assertThat(third.values()).extracting(StoredRecord::key).containsExactly("k39");
      assertThat(third.next()).isNull();
    }
  }
}
