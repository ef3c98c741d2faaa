package dev.dibs.dynamodb;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Dibs;
import dev.dibs.Event;
import dev.dibs.Paging;
import dev.dibs.servers.LocalDynamo;
import dev.dibs.store.Commit;
import dev.dibs.testkit.contract.SampleShop;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * The sample is a scan of a table that {@link SampleShop} filled, an item a line, with a numbered
 * page, waiting commits and a tombstone. Never regenerate it: a new format gets a new sample.
 */
class StoredFormatTest extends MotoCase {

  @Test
  void aTableOfFormatVersion1StillOpens() throws Exception {
    HttpClient http = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    for (String item : Files.readAllLines(Path.of("src/test/resources/format-1.jsonl"))) {
      String body = "{\"TableName\":\"%s\",\"Item\":%s}".formatted(table.name, item);
      HttpRequest put =
          HttpRequest.newBuilder(LocalDynamo.shared().endpoint())
              .header("X-Amz-Target", "DynamoDB_20120810.PutItem")
              .header("Content-Type", "application/x-amz-json-1.0")
              .POST(HttpRequest.BodyPublishers.ofString(body))
              .build();
      assertThat(http.send(put, HttpResponse.BodyHandlers.discarding()).statusCode())
          .isEqualTo(200);
    }
    Dibs reopened = start(table.connect());

    assertThat(table.rows("table").get(0).number("dibs_format")).isEqualTo(2);
    assertThat(table.rows("i#")).isNotEmpty().noneMatch(this::isOpenToFormat1);
    assertThat(table.rows("p#")).isNotEmpty().noneMatch(this::isOpenToFormat1);
    assertThat(table.rows("c#")).isNotEmpty().allMatch(this::isOpenToFormat1);

    SampleShop.assertIntact(reopened);
    assertThat(events()).extracting(Event::type).endsWith("record.written", "record.removed");
    assertThat(reopened.orders().listOf("ann", Paging.first()).orThrow().values()).hasSize(4);
    clock.advance(SampleShop.LIFE);
    reopened.sweep().orThrow();
    assertThat(reopened.stock().get("boot").orThrow().held()).isZero();
    reopened.counters().add("visits", 1).orThrow();
    assertThat(table.rows("c#")).noneMatch(this::isOpenToFormat1);
  }

  /** Tells whether the guard holds that format 1 puts on every write of an entry. */
  private boolean isOpenToFormat1(Row entry) {
    Guard guard = Guard.number(Layout.STAMP, entry.number(Layout.STAMP));
    try (Table raw = new Table(table.client, table.name)) {
      return raw.write(List.of(new Write(Commit.Op.CHECK, entry.key(), guard))).isEmpty();
    }
  }
}
