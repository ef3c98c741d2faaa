package dev.dibs.postgres.joined;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.BookingCalendar;
import dev.dibs.Code;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import dev.dibs.Outcome;
import dev.dibs.Settings;
import dev.dibs.Span;
import dev.dibs.postgres.joined.Application.Tx;
import java.time.Duration;
import java.time.LocalDate;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A calendar booked inside a caller's transaction. */
class BookingInsideTest {
  @AutoClose
  private final Application app = new Application(dibs -> dibs.timeout(Duration.ofSeconds(30)));

  @BeforeEach
  void rooms() {
    app.dibs.stock().create("towel", 10).orThrow();
    app.dibs
        .calendars()
        .create("rooms", 1, BookingCalendar.By.DAY, Settings.none().uses("towel", 2))
        .orThrow();
  }

  private static NewOrder stay(String id, int month) {
    LocalDate arrival = LocalDate.of(2030, month, 1);
    return NewOrder.withId(id).book("rooms", Span.of(arrival, arrival.plusDays(3)), 1);
  }

  @ParameterizedTest
  @CsvSource({"COMMIT, OUT_OF_STOCK", "ROLLBACK, DONE"})
  void aRivalForTheSameNightsWaitsForItsEnd(String ending, Code expected) throws Exception {
    try (Tx tx = app.begin()) {
      tx.dibs.orders().place(stay("open", 1)).orThrow();
      Future<Outcome<Order>> rival = app.later(() -> app.dibs.orders().place(stay("late", 1)));
      app.awaitWaiter();
      tx.sql(ending);
      assertThat(rival.get().code()).isEqualTo(expected);
    }
    assertThat(app.item("towel").sold()).isEqualTo(2);
    app.assertConsistent();
  }

  @Test
  void othersBookOtherMonthsWhileItIsOpen() {
    try (Tx tx = app.begin();
        Tx other = app.begin()) {
      tx.dibs.orders().place(stay("open", 1).holdFor(Application.HOLD)).orThrow();
      tx.dibs.orders().confirm("open").orThrow();
      other.dibs.orders().place(stay("inside", 4)).orThrow();
      app.dibs.orders().place(stay("outside", 7)).orThrow();
      tx.commit();
    }
    assertThat(app.item("towel").sold()).isEqualTo(4);
    app.assertConsistent();
  }

  @Test
  void theViewOfLinesShowsTheSpan() {
    app.dibs.orders().place(stay("o", 1)).orThrow();

    assertThat(
            app.committed(
                """
                SELECT string_agg((sku, pool, calendar, span_from::date, span_to::date, quantity)::text,
                                  ' ' ORDER BY quantity)
                FROM $.order_lines WHERE order_id = 'o'"""))
        .isEqualTo("(,,rooms,2030-01-01,2030-01-04,1) (towel,,,,,2)");
  }
}
