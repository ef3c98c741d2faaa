package dev.dibs.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Calendars as HTTP spells them. */
class CalendarTest {
  @AutoClose private final Served served = new Served();

  @CanIgnoreReturnValue
  private JsonNode call(int status, String method, String path, String body) {
    HttpResponse<String> answer =
        served.send(method, "/v1" + path, body.replace('\'', '"'), Map.of());
    assertThat(answer.statusCode()).as(answer.body()).isEqualTo(status);
    return Caller.parse(answer.body());
  }

  private JsonNode book(int status, String id, String from, String to) {
    String line = "{'calendar':'court','from':'%s','to':'%s','quantity':1}".formatted(from, to);
    return call(status, "PUT", "/orders/" + id, "{'lines':[" + line + "]}");
  }

  private static String text(JsonNode json) {
    return json.toString().replace('"', '\'');
  }

  @BeforeEach
  void createCourt() {
    call(201, "PUT", "/calendars/court", "{'capacity':1,'by':'time'}");
  }

  @Test
  void timesComeInAnyZoneAndAreAnsweredInUtc() {
    String span = "'from':'2030-10-27T00:30:00Z','to':'2030-10-27T01:15:00Z'";
    assertThat(text(book(201, "a", "2030-10-27T02:30:00+02:00", "2030-10-27T02:15:00+01:00")))
        .contains("{'calendar':'court'," + span + ",'quantity':1,");
    assertThat(text(book(409, "b", "2030-10-27T00:00:00Z", "2030-10-28T00:00:00Z")))
        .contains("'out_of_stock'", "'requested':1,'available':0,'calendar':'court'," + span);

    String range = "from=2030-10-27T02:30:00%2B02:00&to=2030-10-27T01:15:00Z";
    assertThat(
            text(call(200, "GET", "/calendars/court/availability?" + range, "").required("spans")))
        .isEqualTo("[{" + span + ",'capacity':1,'booked':1,'available':0,'shortfall':0}]");
  }

  @ParameterizedTest
  @CsvSource({
    "2030-01-01T09:00:00,  2030-01-01T10:00:00Z, from",
    "2030-01-01T09:00:00Z, 2030-01-01T10:00:00,  to",
    "2030-01-01T09:00:00Z, 2030-01-01T09:00:00Z, to",
    "2030-01-01T09:00:00Z, 2030-01-01T08:00:00Z, to",
    "2030-01-01,           2030-01-02,           from",
    "2030-02-30,           2030-03-02,           from"
  })
  void aBadSpanNamesItsFieldWhereverItStands(String from, String to, String field) {
    String capacity = "{'from':'%s','to':'%s','capacity':0}".formatted(from, to);
    String range = "/calendars/court/availability?from=" + from + "&to=" + to;
    assertThat(
            List.of(
                book(400, "o", from, to),
                call(400, "POST", "/calendars/court/capacities", capacity),
                call(400, "GET", range, "")))
        .extracting(problem -> problem.required("field").asText())
        .containsExactly("lines[0]." + field, field, field);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "sku  | {'calendar':'court','sku':'a','quantity':1}",
        "from | {'calendar':'court','quantity':1}",
        "from | {'sku':'a','quantity':1,'from':'2030-01-01'}"
      })
  void aLineHasTheFieldsOfOneForm(String field, String line) {
    assertThat(call(400, "PUT", "/orders/o", "{'lines':[" + line + "]}").required("field").asText())
        .isEqualTo("lines[0]." + field);
  }
}
